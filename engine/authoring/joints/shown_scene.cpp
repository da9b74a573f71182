#include "engine/authoring/joints/shown_scene.h"

#include "engine/authoring/joints/joint_start.h"
#include "engine/authoring/rebase.h"
#include "engine/authoring/spaces.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/joint_kinds.h"
#include "engine/scene/scene_builder.h"
#include "engine/timeline/linkage.h"
#include "engine/timeline/path_placement.h"

#include <unordered_set>

namespace orrery {
namespace {

/// Posing with the opposite coordinates takes a pose out again.
enum class Posing : bool { WriteIn, TakeOut };

constexpr std::array posingAttributes{&attr::jointAngle, &attr::jointTravel, &attr::jointFollowOffset};

void negateCoordinates(SceneBuilder& draft, const Scene& scene) {
    scene.nodes().forEach([&](const Node& node) {
        for (const auto* attribute : posingAttributes)
            if (const double value = valueAt(node, *attribute, 0.0); value != 0)
                setCoordinate(draft.edit(node.id), *attribute, -value);
    });
}

/// Each body and joint gets the transform that puts it where the timeline shows it.
void writePlacements(SceneBuilder& draft, const Timeline& timeline) {
    const Occurrences& occurrences = timeline.occurrences();
    std::unordered_set<NodeId> written;
    std::size_t index = 0;
    for (const Shift& top : timeline.shifts()) {
        if (top.occurrence < index)
            continue;
        const std::size_t above = occurrences[top.occurrence].parent;
        std::unordered_map<std::size_t, Placement> placed{{above, timeline.placementAt(above, 0.0)}};
        for (index = top.occurrence; index < occurrences[top.occurrence].end; ++index) {
            const Node& node = *occurrences[index].node;
            const Placement parent = placed.at(occurrences[index].parent);
            if ((node.collides() || node.type == NodeType::Joint) && written.insert(node.id).second)
                moveRigidly(draft, node.id, parent, 0, timeline.placementAt(index, 0.0).pose);
            placed.emplace(index, parent.child(transformAt(*draft.find(node.id), 0.0)));
        }
    }
}

bool holdsInOneWorld(const Occurrences& occurrences, const JointEnds& ends) {
    if (ends.a == noIndex || ends.a == ends.b)
        return false;
    const Occurrence& a = occurrences[ends.a];
    return occurrences[ends.joint].rootFor(a.isFlat) == a.physicsRoot &&
           (ends.b == noIndex ? occurrences[ends.joint].node->get(attr::jointB) == noNode
                              : occurrences[ends.b].physicsRoot == a.physicsRoot);
}

/// A joint that closes a loop is bent by the others, and not by its own coordinate. Its start makes up the difference.
void closeLoops(SceneBuilder& draft, const Timeline& timeline, Posing way) {
    const Occurrences& occurrences = timeline.occurrences();
    const std::vector<JointEnds> joints = jointsOf(timeline);
    const std::vector<double> starts = startsOf(occurrences, joints);
    const auto transformOf = [&](std::size_t step) { return transformAt(*occurrences[step].node, 0.0); };
    for (std::size_t number = 0; number < joints.size(); ++number) {
        const JointEnds& ends = joints[number];
        const Node& node = *occurrences[ends.joint].node;
        if (!holdsInOneWorld(occurrences, ends) || node.get(attr::jointType) == JointType::Distance)
            continue;
        const auto anchorOnA = [&](std::span<const Shift> shifts) {
            return placementAlong(occurrences, ends.a, {}, transformOf, shifts).pose.inverse() *
                   placementAlong(occurrences, ends.joint, {}, transformOf, shifts).pose;
        };
        const Pose bend = anchorOnA(timeline.shifts()).inverse() * anchorOnA({});
        const Pose own = poseAtCoordinate(node, starts[number]).inverse();
        if (const Pose excess = way == Posing::WriteIn ? own * bend : bend * own; !isAlmostAt(excess, {}))
            setStartOf(draft.edit(node.id), excess * startOf(node));
    }
}

/// Takes the rounding of the way there and back out of a node. `untouched` is what it was before the edit.
void keepExactValues(Node& node, const Node& like, const Node* untouched, const Node& edited) {
    const auto tracksOf = [](const Node* of, const AttributeInfo& attribute) {
        return of && of->track(attribute) ? *of->track(attribute) : Track();
    };
    const auto keep = [&](const AttributeInfo& attribute, bool isSame) {
        if (!isSame || tracksOf(untouched, attribute) != tracksOf(&edited, attribute))
            return false;
        node.set(attribute, like.attributes.value(attribute));
        if (node.track(attribute) && like.track(attribute))
            node.editTrack(attribute) = *like.track(attribute);
        return true;
    };
    for (const auto* vector : {&attr::position, &attr::scale, &attr::jointStartOffset})
        keep(*vector, isAlmostAt({valueAt(node, *vector, 0.0)}, {valueAt(like, *vector, 0.0)}));
    for (const auto* turn : {&attr::rotation, &attr::jointStartRotation})
        if (!keep(*turn, isAlmostAt({Vec3(0), valueAt(node, *turn, 0.0)}, {Vec3(0), valueAt(like, *turn, 0.0)})) &&
            node.attributes.value(*turn) != edited.attributes.value(*turn))
            node.set(*turn, rotationLike(like.attributes.value(*turn), node.get(*turn)));
}

Scene withPosingWrittenIn(const Timeline& timeline) {
    if (timeline.shifts().empty())
        return timeline.scene();
    SceneBuilder draft(timeline.scene());
    writePlacements(draft, timeline);
    closeLoops(draft, timeline, Posing::WriteIn);
    return draft.freeze().value_or(timeline.scene());
}

Result<Scene> withPosingTakenOut(const Scene& shown) {
    if (!hasPosedBodies(shown))
        return shown;
    SceneBuilder opposite(shown);
    negateCoordinates(opposite, shown);
    return opposite.freeze().and_then([&](const Scene& negated) {
        const Timeline timeline(negated);
        SceneBuilder draft(shown);
        writePlacements(draft, timeline);
        closeLoops(draft, timeline, Posing::TakeOut);
        return draft.freeze();
    });
}

} // namespace

bool posesBodies(const Node& node) {
    return node.type == NodeType::Joint &&
           std::ranges::any_of(posingAttributes, [&](const auto* each) { return valueAt(node, *each, 0.0) != 0; });
}

bool hasPosedBodies(const Scene& scene) {
    bool found = false;
    scene.nodes().forEach([&](const Node& node) { found = found || posesBodies(node); });
    return found;
}

ShownScene::ShownScene(const Scene& scene)
    : original_(scene), shown_(hasPosedBodies(scene) ? withPosingWrittenIn(Timeline(scene)) : scene) {}

ShownScene::ShownScene(const Timeline& timeline) : original_(timeline.scene()), shown_(withPosingWrittenIn(timeline)) {}

Result<Scene> ShownScene::restore(const Result<Scene>& edited, const Scene* like) const {
    const auto restored = edited.and_then(withPosingTakenOut);
    ORRERY_TRY(restored);
    std::set<NodeId> rewritten;
    const auto note = [&](const Node* before, const Node* after) {
        if (before && after && restored->find(after->id))
            rewritten.insert(after->id);
    };
    Scene::NodeTable::forEachDifference(original_.nodes(), shown_.nodes(), note);
    Scene::NodeTable::forEachDifference(edited->nodes(), restored->nodes(), note);
    if (rewritten.empty())
        return restored;
    SceneBuilder draft(*restored);
    for (const NodeId id : rewritten) {
        const Node* known = (like ? *like : original_).find(id);
        keepExactValues(draft.edit(id), known ? *known : Node(), shown_.find(id), edited->node(id));
    }
    return draft.freeze();
}

Result<Edited> ShownScene::restore(const Result<Edited>& edited) const {
    ORRERY_TRY(edited);
    return restore(Result<Scene>(edited->scene)).map([&](Scene scene) {
        return Edited{std::move(scene), edited->selection};
    });
}

} // namespace orrery
