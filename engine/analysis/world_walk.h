#pragma once

#include "engine/playback/playback.h"
#include "engine/world/scripts/altered_def.h"
#include "engine/world/stepper/jump_watch.h"

#include <set>

namespace orrery {

/// At least as far as any point of a collider is from where it was.
double travelBetween(const Collider& collider, const Pose& from, const Pose& to);

/// Goes through a recording step by step, and knows where every body is and which joints hold.
class WorldWalk {
public:
    explicit WorldWalk(const PlayedWorld& world) : altered_(*world.def), recording_(world.run->recording()) {}

    /// The next step must be recorded. What follows `step` needs a first call.
    void next();
    /// Does what scripts do before the next step, which must be recorded. Call it once between two calls of `next`.
    void obeyScripts();
    std::int64_t step() const { return step_; }

    /// With the changes of scripts so far.
    const WorldDef& def() const { return def_; }
    const Recording& recording() const { return recording_; }
    Arrangement now() const { return {def_, *colliders_, now_, step_}; }
    /// Nothing exists before step 0. A body that jumped is where it landed.
    Arrangement before() const { return {def_, *colliders_, before_, step_ - 1}; }
    /// As recorded, before any scripts.
    const Frame& frame() const { return *frame_; }
    std::span<const Event> events() const { return events_; }
    std::size_t bodyCount() const { return now_.size(); }
    BodyType typeOf(std::size_t body) const { return now_[body].type; }
    /// The step from which it has had that type.
    std::int64_t typeSince(std::size_t body) const { return typeSince_[body]; }
    bool isSimulated(std::size_t body) const { return orrery::isSimulated(typeOf(body)); }
    const Collider& colliderOf(std::size_t body) const { return *(*colliders_)[body]; }
    /// At least as far as any point of the body has moved in the last step.
    double travelOf(std::size_t body) const;
    bool holds(std::size_t joint) const { return def_.joints[joint].life.contains(step_) && !isBroken_[joint]; }
    /// What the joints that hold now join a body to. `noIndex` stands for the world.
    std::vector<std::size_t> partnersOf(std::size_t body) const;
    /// The body, and the dynamic ones that a chain of such joints leads to without passing through `barrier`.
    std::set<std::size_t> joinedTo(std::size_t body, std::size_t barrier = noIndex) const;
    /// Whether physics keeps the two apart now.
    bool canCollide(std::size_t a, std::size_t b) const;

private:
    void begin();
    /// Returns whether it has changed.
    bool updateType(std::size_t body);

    AlteredDef altered_;
    const WorldDef& def_ = altered_.def();
    const Recording& recording_;
    std::shared_ptr<const Colliders> colliders_;
    std::shared_ptr<const Frame> frame_;
    std::int64_t step_ = -1;
    std::vector<Presence> now_;
    std::vector<Presence> before_;
    std::vector<std::int64_t> typeSince_;
    JumpWatch jumps_;
    std::vector<Event> events_;
    std::vector<bool> isBroken_;
    std::multimap<std::size_t, std::size_t> jointsAt_; // By body.
    std::multimap<std::pair<std::size_t, std::size_t>, std::size_t> jointsThatExempt_;
};

} // namespace orrery
