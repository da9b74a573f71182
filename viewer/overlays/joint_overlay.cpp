#include "engine/playback/script_effects.h"
#include "viewer/overlays/event_log.h"
#include "viewer/overlays/physics_overlay.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/viewport/drawing.h"
#include "viewer/viewport/marks.h"

#include <QPainter>

#include <numbers>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostJoints = 150;
constexpr std::size_t mostJointsLabelled = 6;
/// More joints than this are drawn smaller.
constexpr std::size_t mostJointsAtFullSize = 24;

struct ShownJoint {
    ShownWorld world;
    std::size_t occurrence = 0;
    const WorldJoint* def = nullptr;
    Pose pose; // Of its body `a`, in scene space.
    std::optional<double> brokenAt;
};

/// Draws one joint in its two frames: where `a` has it, and where `b` or the world has.
class JointPainter {
public:
    JointPainter(QPainter& painter, const Picture& picture, const ShownJoint& joint, const QColor& color, double pixels)
        : painter_(painter), view_(picture.view), color_(color), bodyA_(joint.pose.position) {
        const PlayedWorld& world = *joint.world.played;
        const auto first = world.run->recording().frame(joint.def->life.first);
        static const Frame unrecorded;
        joint_ =
            defAt(world, world.def->timeOf(joint.def->life.first))->jointAt(*joint.def, first ? *first : unrecorded);
        const Pose holder =
            joint_.b == noIndex ? joint.world.root : picture.moment->tableau.placements[world.bodies[joint_.b]].pose;
        onA_ = joint.pose * joint_.inA;
        onB_ = holder * joint_.inB;
        bodyB_ = joint_.b == noIndex ? onB_.position : holder.position;
        size_ = pixels * pixelAt(view_, onB_.position);
    }

    void paintHolding() {
        paintLinks();
        if (joint_.rules.movesOnly(AboutZ))
            paintHinge();
        if (joint_.rules.movesOnly(AlongZ))
            paintRail();
        if (joint_.rules.axes[AlongZ].spring.acts())
            paintCoil();
        if (const auto pixel = view_.project(onA_.position)) {
            drawDot(painter_, *pixel, joint_.rules.isConical ? 4.5 : 3, color_);
            if (joint_.rules.mainAxis().isLocked())
                painter_.drawRect(QRectF(toQt(*pixel - 4.0), toQt(*pixel + 4.0)));
        }
    }

    const Vec3& anchor() const { return onB_.position; }

    void paintBroken() {
        paintLinks();
        painter_.setPen(QPen(color_, 2));
        for (const Pose& half : {onA_, onB_})
            if (const auto pixel = view_.project(half.position))
                for (const Vec2& arm : {Vec2(4, 4), Vec2(4, -4)})
                    painter_.drawLine(toQt(*pixel - arm), toQt(*pixel + arm));
    }

private:
    /// With a dark rim that sets it off from any body.
    void stroke(std::span<const Vec3> points, double width) {
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 80), width + 1.5), QPen(color_, width)}) {
            painter_.setPen(pen);
            for (std::size_t index = 1; index < points.size(); ++index)
                drawSegment(painter_, view_, points[index - 1], points[index]);
        }
    }

    void stroke(const Vec3& from, const Vec3& to, double width) { stroke(std::array{from, to}, width); }

    void paintLinks() {
        for (const auto& [anchor, body] : {std::pair(onA_.position, bodyA_), {onB_.position, bodyB_}}) {
            if (anchor == body)
                continue;
            stroke(anchor, body, 1);
            if (const auto pixel = view_.project(body))
                drawDot(painter_, *pixel, 2, color_);
        }
    }

    /// Angles count from the direction of `a`, so that the fan of the limits is where that body can go.
    void paintHinge() {
        const Vec3 towardsBody = joint_.inA.inverse().position;
        const double zero = length(Vec2(towardsBody)) > 1e-6 ? std::atan2(towardsBody.y, towardsBody.x) : 0;
        const auto onRim = [&](const Pose& frame, double angle, double radius) {
            return frame.apply(radius * Vec3(std::cos(zero + angle), std::sin(zero + angle), 0));
        };
        const auto arc = [&](double from, double to, double radius) {
            constexpr int segments = 16;
            std::vector<Vec3> points;
            for (int index = 0; index <= segments; ++index)
                points.push_back(onRim(onB_, std::lerp(from, to, double(index) / segments), radius));
            return points;
        };
        stroke(onB_.apply({0, 0, -size_}), onB_.apply({0, 0, size_}), 2);
        if (!joint_.rules.mainAxis().isLimited())
            return stroke(arc(0, 2 * std::numbers::pi, 0.55 * size_), 1.2);

        std::vector<Vec3> fan =
            arc(joint_.rules.mainAxis().limits.min, joint_.rules.mainAxis().limits.max, 1.6 * size_);
        fan.insert(fan.begin(), onB_.position);
        fan.push_back(onB_.position);
        QPolygonF outline;
        for (const Vec3& point : fan)
            if (const auto pixel = view_.project(point))
                outline << toQt(*pixel);
        painter_.setPen(QPen(color_, 1));
        painter_.setBrush(faded(color_, 0.3));
        painter_.drawPolygon(outline);
        stroke(onA_.position, onRim(onA_, 0, 1.6 * size_), 2);
    }

    void paintRail() {
        const double travel = this->travel();
        const double from = joint_.rules.mainAxis().isLimited() ? joint_.rules.mainAxis().limits.min
                                                                : std::min(travel, 0.0) - 1.5 * size_;
        const double to = joint_.rules.mainAxis().isLimited() ? joint_.rules.mainAxis().limits.max
                                                              : std::max(travel, 0.0) + 1.5 * size_;
        stroke(onB_.apply({0, 0, from}), onB_.apply({0, 0, to}), joint_.rules.mainAxis().spring.acts() ? 1 : 2);
        if (joint_.rules.mainAxis().isLimited())
            for (const double stop : {from, to})
                stroke(onB_.apply({0, 0, stop}) - sideways(), onB_.apply({0, 0, stop}) + sideways(), 2);
    }

    void paintCoil() {
        constexpr int turns = 10;
        const double travel = this->travel();
        std::vector<Vec3> points;
        for (int index = 0; index <= turns; ++index) {
            const double along =
                std::lerp(std::min(travel, 0.0) - size_, std::max(travel, 0.0) + size_, double(index) / turns);
            const double swing = index % turns == 0 ? 0 : 2 * (index % 2) - 1;
            points.push_back(onB_.apply({0, 0, along}) + swing * sideways());
        }
        stroke(points, 1.5);
    }

    double travel() const { return onB_.inverse().apply(onA_.position).z; }

    /// Across the axis, as the eye sees it.
    Vec3 sideways() const {
        const Vec3 across = cross(onB_.rotation * Vec3(0, 0, 1), view_.forward());
        return 0.35 * size_ * (length(across) > 0.01 ? normalize(across) : onB_.rotation * Vec3(1, 0, 0));
    }

    QPainter& painter_;
    const View& view_;
    QColor color_;
    JointDef joint_;
    Pose onA_;
    Pose onB_;
    Vec3 bodyA_;
    Vec3 bodyB_{0};
    double size_ = 0; // Metres.
};

class JointOverlay final : public PhysicsOverlay {
    void paint(QPainter& painter, const Picture& picture, Legend& legend) override {
        std::vector<ShownJoint> joints = jointsIn(picture);
        keepNearest(joints, mostJoints, picture, "Joints", legend);
        const SelectedOccurrences selected(picture);
        const auto broken = std::ranges::count_if(joints, [](const ShownJoint& joint) { return !!joint.brokenAt; });
        for (const ShownJoint& joint : joints) {
            const bool isSelected = selected.contains(joint.occurrence);
            const bool isLarge = isSelected || joints.size() <= mostJointsAtFullSize;
            const QColor holding = isSelected ? theme().selected : overlayColors().joint;
            JointPainter one(painter, picture, joint, joint.brokenAt ? theme().error : holding, isLarge ? 17 : 9);
            if (!joint.brokenAt) {
                one.paintHolding();
                continue;
            }
            one.paintBroken();
            if (std::cmp_less_equal(broken, mostJointsLabelled))
                legend.addLabel(one.anchor(), {0, -18}, toQt(fmt::format("broke at {:.2f} s", *joint.brokenAt)),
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
