#pragma once

#include "engine/analysis/findings.h"
#include "engine/analysis/world_walk.h"

/// Checks of pairs of bodies, made at every step of a walk.
namespace orrery {

/// Of the bodies that have just spawned or been released.
void checkOverlaps(const WorldWalk& walk, Findings& findings);

/// A body tunnels when a point deep inside it crosses another's surface in one long step, and the two then come apart
/// with that point still behind the surface. Only a pair with a body that is not continuous can.
class TunnellingCheck {
public:
    void check(const WorldWalk& walk, Findings& findings);

private:
    struct Core {
        Vec3 point{0};           // In the body's frame.
        double depth = infinity; // About how far it is from the surface. Infinite for a body that has no inside.
    };
    struct Crossing {
        std::size_t body = 0;
        std::size_t obstacle = 0;
        std::int64_t step = 0;
        Vec3 point{0}; // These two are in the obstacle's frame.
        Vec3 normal{0};
        double speed = 0;
    };

    static Core coreOf(const Collider& collider);
    /// In the obstacle's frame.
    Vec3 corePosition(const Arrangement& world, std::size_t body, std::size_t obstacle) const;
    void findCrossings(const WorldWalk& walk, const Findings& findings);
    void addAnyCrossing(const WorldWalk& walk, std::size_t body, std::size_t obstacle);
    /// Returns whether the matter is settled, either way.
    bool judge(const Crossing& crossing, const WorldWalk& walk, Findings& findings) const;

    std::vector<Core> cores_;
    std::vector<Crossing> crossings_;
};

} // namespace orrery
