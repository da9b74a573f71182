#include "engine/authoring/joints/resting.h"

#include "engine/authoring/joints/joint_start.h"
#include "engine/authoring/joints/shown_scene.h"
#include "engine/authoring/structure.h"
#include "engine/plan/joint_rules.h"
#include "engine/scene/joint_kinds.h"
#include "engine/scene/scene_builder.h"
#include "engine/timeline/linkage.h"

namespace orrery {
namespace {

/// Without what the solver has left of error on the locked axes.
Pose allowedPartOf(Pose relative, const JointRules& rules) {
    const auto isLocked = [&](std::size_t axis) { return rules.axes[axis].isLocked(); };
    for (int axis = 0; axis < 3; ++axis)
        if (isLocked(static_cast<std::size_t>(axis)))
            relative.position[axis] = 0;
    if (isLocked(AboutX) && isLocked(AboutY) && isLocked(AboutZ))
        relative.rotation = noRotation;
    return relative;
}

void keepCoordinate(Node& joint, const WorldJoint& def, double coordinate) {
    const attr::AxisAttributes& own = axisAttributesOf(joint);
    if (isDrivable(joint) && joint.get(attr::jointServo) && !joint.attributes.isSet(own.target) &&
        !joint.track(own.target))
        joint.set(own.target, std::round(def.controls.start * 1e9) / 1e9);
    // A follower without a coordinate of its own starts where its leader puts it.
    if (!def.rules.gearing || valueAt(joint, own.start, 0.0) != 0)
        setCoordinate(joint, own.start, coordinate);
}

} // namespace

Pose restartJoint(Node& joint, const Moment& moment, const PlayedWorld& world, std::size_t number,
                  std::size_t carrier) {
    const WorldJoint& planned = world.def->joints[number];
    const auto first = world.run->recording().frame(planned.life.first);
    const JointDef def = world.def->jointAt(planned, first ? *first : Frame());
    const Pose toWorld = moment.tableau.placementOf(world.root).pose.inverse();
    const auto poseOf = [&](std::size_t body) {
        if (body == noIndex)
            return Pose();
        const BodyState* state = moment.stateOf(world.bodies[body]);
        return state ? state->pose : toWorld * moment.tableau.placements[world.bodies[body]].pose;
    };
    const Pose onA = poseOf(def.a) * def.inA;
    const Pose onB = poseOf(def.b) * def.inB;
    const auto state = moment.jointStateOf(world.joints[number]);
    if (planned.attachment) {
        if (state && planned.takesLength)
            joint.set(attr::jointLength, def.rules.axes[AlongZ].limits.max);
        return onB;
    }
    if (!state)
        return carrier == def.a ? onA * planned.start.inverse() : onB;

    Pose start = allowedPartOf(onB.inverse() * onA, def.rules);
    if (isAxialJoint(joint)) {
        const double coordinate = state->coordinates[def.rules.main] / unitOf(def.rules.main);
        keepCoordinate(joint, planned, coordinate);
        start = def.rules.movesOnly(def.rules.main) ? Pose() : poseAtCoordinate(joint, coordinate).inverse() * start;
    }
    setStartOf(joint, start);
    return onB;
}

Result<std::shared_ptr<const Timeline>> withoutPosingOf(const std::shared_ptr<const Timeline>& timeline,
                                                        std::span<const std::size_t> bodies) {
    if (timeline->shifts().empty())
        return timeline;
    const Occurrences& occurrences = timeline->occurrences();
    const auto staysDynamic = [&](std::size_t end) {
        return end != noIndex && occurrences[end].node->isEver(BodyType::Dynamic) &&
               !std::ranges::binary_search(bodies, end);
    };
    const std::vector<JointEnds> joints = jointsOf(*timeline);
    const std::vector<double> starts = startsOf(occurrences, joints);
    const ShownScene shown(*timeline);
    SceneBuilder draft(shown.scene());
    for (std::size_t number = 0; number < joints.size(); ++number) {
        const JointEnds& ends = joints[number];
        if (starts[number] == 0 || staysDynamic(ends.a) || staysDynamic(ends.b) ||
            occursElsewhere(timeline->scene(), occurrences.pathOf(ends.joint)))
            continue;
        Node& joint = draft.edit(occurrences[ends.joint].node->id);
        setStartOf(joint, poseAtCoordinate(joint, starts[number]) * startOf(joint));
        setCoordinate(joint, axisAttributesOf(joint).start, 0);
        joint.attributes.reset(attr::jointFollowOffset);
    }
    return shown.restore(draft.freeze()).map([&](const Scene& scene) { return Timeline::of(scene, timeline.get()); });
}

} // namespace orrery
