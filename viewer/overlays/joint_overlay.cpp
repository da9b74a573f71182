#include "engine/physics/joint_geometry.h"
#include "engine/playback/script_effects.h"
#include "viewer/overlays/event_log.h"
#include "viewer/overlays/joint_painter.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/marks.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostJoints = 150;
constexpr std::size_t mostJointsLabelled = 6;
/// The radius of a joint that has room, and the least at which it is more than a dot.
constexpr double fullPixels = 30;
constexpr double leastPixels = 11;

struct ShownJoint {
    ShownWorld world;
    std::size_t occurrence = 0;
    const WorldJoint* def = nullptr;
    Pose pose; // Of its body `a`, in scene space.
    std::optional<double> brokenAt;
};

JointFigure figureOf(const ShownJoint& joint, const Moment& moment) {
    static const Frame unrecorded;
    const PlayedWorld& world = *joint.world.played;
    const auto first = world.run->recording().frame(joint.def->life.first);
    const JointDef def =
        defAt(world, world.def->timeOf(joint.def->life.first))->jointAt(*joint.def, first ? *first : unrecorded);
    const Tableau& tableau = moment.tableau;
    const Pose holder = def.b == noIndex ? joint.world.root : tableau.placements[world.bodies[def.b]].pose;

    JointFigure figure{.rules = def.rules, .onA = joint.pose * def.inA, .onB = holder * def.inB};
    figure.bodyA = joint.pose.apply(middleOf(tableau, world.bodies[def.a]));
    figure.bodyB = def.b == noIndex ? figure.onB.position : holder.apply(middleOf(tableau, world.bodies[def.b]));
    const auto state = moment.jointStateOf(joint.occurrence);
    figure.coordinates =
        JointGeometry(def.rules, figure.onA, figure.onB, state ? state->coordinates : def.near).coordinates;
    const JointCommands commands =
        joint.def->controls.commandsFor(joint.world.time, joint.world.time + world.def->timeOf(1));
    for (std::size_t axis = 0; axis < commands.size(); ++axis)
        if (commands[axis].mode == AxisCommand::Mode::Servo)
            figure.targets[axis] = commands[axis].target;
    return figure;
}

/// As large as leaves its neighbours on screen clear, so that a robot is not buried. Joints with one anchor share it.
double pixelsFor(const JointFigure& figure, std::span<const JointFigure> all, const View& view) {
    const Vec3& anchor = figure.onB.position;
    const auto own = view.project(anchor);
    double pixels = fullPixels;
    for (const JointFigure& other : all)
        if (const auto pixel = view.project(other.onB.position);
            own && pixel && distance(anchor, other.onB.position) > 0.05 * pixelAt(view, anchor))
            pixels = std::min(pixels, 0.45 * distance(*own, *pixel));
    return pixels;
}

class JointOverlay final : public PhysicsOverlay {
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        std::vector<ShownJoint> joints = jointsIn(picture);
        keepNearest(joints, mostJoints, picture, "Joints", legend);
        const SelectedOccurrences selected(picture);
        const auto broken = std::ranges::count_if(joints, [](const ShownJoint& joint) { return !!joint.brokenAt; });
        std::vector<JointFigure> figures;
        for (const ShownJoint& joint : joints)
            figures.push_back(figureOf(joint, *picture.moment));
        for (std::size_t index = 0; index < joints.size(); ++index) {
            const ShownJoint& joint = joints[index];
            const JointFigure& figure = figures[index];
            const bool isChosen = std::ranges::count(picture.outlined, joint.occurrence) > 0;
            const double pixels = isChosen ? fullPixels : pixelsFor(figure, figures, picture.view);
            const QColor holding = selected.contains(joint.occurrence) ? theme().selected : overlayColors().joint;
            JointPainter one(painter, picture.view, figure, joint.brokenAt ? theme().error : holding,
                             std::max(pixels, leastPixels));
            if (!joint.brokenAt) {
                pixels < leastPixels ? one.paintInCrowd() : one.paintHolding();
                continue;
            }
            one.paintBroken();
            if (std::cmp_less_equal(broken, mostJointsLabelled))
                legend.addLabel(figure.onB.position, {0, -18}, toQt(fmt::format("broke at {:.2f} s", *joint.brokenAt)),
                                theme().error);
        }
    }

    std::vector<ShownJoint> jointsIn(const Picture& picture) {
        std::vector<ShownJoint> joints;
        for (const ShownWorld& world : shownWorlds(picture)) {
            const PlayedWorld& played = *world.played;
            if (played.joints.empty())
                continue;
            std::vector<std::optional<double>> brokenAt(played.joints.size());
            for (const Event& event : breaks_.of(world))
                brokenAt[event.a] = played.def->timeOf(event.step);
            for (std::size_t index = 0; index < played.joints.size(); ++index)
                if (const WorldJoint& def = world.def().joints[index];
                    def.life.contains(world.step) && picture.moment->tableau.appearances[played.joints[index]].visible)
                    joints.push_back({world, played.joints[index], &def,
                                      picture.moment->tableau.placements[played.bodies[def.a]].pose, brokenAt[index]});
        }
        return joints;
    }

    EventLog breaks_{EventType::JointBreak};
};

} // namespace

std::unique_ptr<PhysicsOverlay> jointOverlay() {
    return std::make_unique<JointOverlay>();
}

} // namespace orrery
