#pragma once

#include "engine/why/ledger.h"
#include "engine/why/transfers.h"

#include <queue>

namespace orrery {

/// Goes through a recording, and knows at each step what has set each body moving. Energy that a source gives a body
/// is booked to that source. What a moving body does to another is booked to it, and so leads back to a source. Nothing
/// is booked to what only stands in the way.
class Tracer {
public:
    Tracer(const Playback& playback, std::size_t world);

    /// The next step must be recorded.
    void next();
    std::int64_t step() const { return walk_.step(); }
    const Movement& movementOf(std::size_t body) const { return movements_[body]; }
    /// Null if nothing has, or it has long been at rest.
    const std::shared_ptr<Impetus>& impetusOf(std::size_t body) const { return bodies_[body].ledger.main(); }

private:
    /// A contact or a joint that has gone.
    struct Loss {
        Influence kind = Influence::Support;
        std::size_t source = noIndex;
        std::int64_t step = 0;
    };
    struct Body {
        Ledger ledger;
        double slowFor = 0; // Seconds.
        double idleFor = 0;
        std::optional<Loss> loss;
        std::int64_t visitedAt = -1;
        std::int64_t passesAt = -1; // The step in which it passed on a knock of that velocity, as in a cradle.
        Vec3 passes{0};
    };

    Impetus impetusOn(std::size_t body, Influence kind, std::size_t from = noIndex, std::size_t source = noIndex) const;
    void credit(const Impetus& impetus, double energy);
    /// So that it is the main one.
    void decide(const Impetus& impetus);
    double speedOf(std::size_t body) const { return movements_[body].travel / movements_.seconds(); }
    bool stirs(std::size_t body) const;
    void closeStep();

    // In sources.cpp.
    void creditSources();
    void kick(Impetus impetus, const Vec3& linear, const Vec3& angular);
    void obey(const ScriptCommand& given, const CommandOrigin& origin);
    void creditFields();
    void creditMotor(std::size_t index);
    void creditBirth(std::size_t body);
    void creditGuide(std::size_t body);
    Impetus keysOf(std::size_t body) const;
    /// What a script last changed on the member or above it, at or after that step. Null for nothing.
    std::shared_ptr<Impetus> changeTo(std::size_t member, std::int64_t since) const;

    // In spreading.cpp.
    void spread();
    void visit(std::size_t body);
    void pass(const Transfer& transfer);
    Vec3 surfaceVelocity(std::size_t body, const Vec3& point) const;
    void creditProgram(std::size_t body);
    void creditOnset(std::size_t body);
    std::optional<Impetus> lostSupportOf(std::size_t body);
    void noteLosses();

    const Playback& playback_;
    const PlayedWorld& world_;
    WorldWalk walk_{world_};
    Movements movements_{walk_};
    Transfers transfers_{movements_, world_.def};
    std::vector<Body> bodies_;
    std::vector<BodyState> starts_; // After the sources of this step.
    std::vector<std::size_t> memberOfBody_;
    std::vector<std::size_t> memberOfJoint_;
    std::map<std::size_t, std::shared_ptr<Impetus>> changes_;     // By member: the last that a script made to it.
    std::map<std::size_t, std::shared_ptr<Impetus>> keys_;        // By joint: the last keys that drove it.
    Colliders lastColliders_;                                     // Of the bodies whose shape can change.
    std::priority_queue<std::pair<double, std::size_t>> pending_; // Bodies to visit, the fastest first.
    std::int64_t recentStep_ = 0;
};

} // namespace orrery
