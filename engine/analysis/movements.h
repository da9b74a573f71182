#pragma once

#include "engine/analysis/world_walk.h"
#include "engine/world/scripts/script_step.h"

namespace orrery {

/// What thresholds are made from, whatever gravity a world has.
inline constexpr double usualGravity = 9.81;

/// One body in the last step of a walk.
struct Movement {
    struct Partner {
        std::size_t body = 0;
        std::int64_t since = 0;
    };

    BodyType type = BodyType::None;
    Pose was;       // At the step before. It differs from that of `from` if the body has jumped.
    BodyState from; // Its velocities are those of the step before.
    BodyState to;   // A body that keys or scripts move has the velocities of that move.
    double travel = 0;
    double jump = 0;
    double odometer = 0; // All its travel and jumps so far. A change of shape counts as its size.
    bool isNew = false;  // It has just appeared, or changed its type. `from` is then `to`.
    bool isReshaped = false;
    std::int64_t placedAt = 0; // The last step at which it was new, or had jumped.

    const Collider* collider = nullptr;
    double mass = 0;
    double size = 0;      // Its longest side. A body without a shape has 10 cm.
    double thickness = 0; // Its shortest.

    std::vector<Partner> partners; // Those that it has touched in this step.

    bool isDynamic() const { return type == BodyType::Dynamic; }
    bool moves() const { return travel > 0 || jump > 0 || isReshaped; }
    /// About that of a fall by its own size.
    double usualSpeed() const { return std::sqrt(usualGravity * size); }
    double usualEnergy() const { return mass * usualGravity * size; }
    Vec3 centreAt(const Pose& pose) const { return pose.apply(collider->mass.centre); }
    Vec3 velocityAt(const BodyState& state, const Vec3& point) const {
        return state.velocity + cross(state.angularVelocity, point - centreAt(state.pose));
    }
    double kineticEnergy(const BodyState& state) const;
};

/// Follows a walk, and says how each body has moved and what it touches. It needs no contacts, so it simulates nothing.
class Movements {
public:
    explicit Movements(const WorldWalk& walk) : walk_(walk) {}

    /// After each `next`, before the walk obeys scripts.
    void update();

    const WorldWalk& walk() const { return walk_; }
    const Movement& operator[](std::size_t body) const { return bodies_[body]; }
    /// The bodies that have moved, changed their speed or are new, in order.
    std::span<const std::size_t> moved() const { return moved_; }
    /// Each trigger that may have a wind or a gravity, with a body that began the step inside it.
    const std::set<std::pair<std::size_t, std::size_t>>& inFields() const { return inFields_; }
    /// What scripts did at the start of the step. Null for nothing.
    const ScriptStep* scripts() const { return scripts_.get(); }
    std::span<const PushDef> pushes() const;
    double seconds() const { return seconds_; }
    /// How long ago that step was.
    double ageOf(std::int64_t step) const { return time_ - walk_.def().timeOf(step); }
    Vec3 gravityOn(std::size_t body) const { return gravity_ * walk_.def().bodies[body].properties.gravityFactor; }
    /// Less than this is within any engine's slack.
    double leastGap() const { return walk_.def().isCaptured() ? 0.01 : 0.002; }
    /// Whether an overlap or a gap since that step is more than a hard knock leaves behind. The engines of captures
    /// take their time over all but gross ones.
    bool hasLasted(std::int64_t since, bool isGross) const {
        return ageOf(since) + 1e-9 >= (!walk_.def().isCaptured() ? 0.25 : isGross ? 0.5 : 1);
    }
    /// That of the thinner of the two that physics moves.
    double thicknessOf(std::size_t a, std::size_t b) const;
    /// An overlap beyond this is deep.
    double deepFor(std::size_t a, std::size_t b) const { return std::max(thicknessOf(a, b) / 10, leastGap()); }

private:
    void measure(std::size_t body);
    void follow(std::size_t body);
    void followEvents();

    const WorldWalk& walk_;
    std::vector<Movement> bodies_;
    std::vector<std::shared_ptr<const Collider>> colliders_;
    std::vector<std::size_t> moved_;
    std::set<std::pair<std::size_t, std::size_t>> inFields_;
    std::vector<Event> lastEvents_;
    std::shared_ptr<const ScriptStep> scripts_;
    Vec3 gravity_{0};
    double time_ = 0;
    double seconds_ = 0;
};

} // namespace orrery
