#pragma once

#include "engine/physics/backends/bullet/bullet_joint.h"
#include "engine/physics/backends/bullet/collisions.h"

namespace orrery {

/// Dynamic bodies that touch or are joined. They are solved together, and sleep and wake together.
struct Island {
    std::vector<BulletBody*> bodies;
    std::vector<btPersistentManifold*> contacts;
    std::vector<BulletJoint*> joints;
    bool isStirred = false; // By a motor, or by a body that is not dynamic and has just moved or appeared.

    /// Wakes all of it if any of it has a reason to move.
    bool rouse();
    /// After the solver: puts it to sleep if all of it has been idle for long enough.
    void settle(double seconds);
};

/// Everything keeps its order. The lists of bodies and joints may have gaps.
std::vector<Island> findIslands(std::span<const std::unique_ptr<BulletBody>> bodies,
                                std::span<const ContactSet> contacts,
                                std::span<const std::unique_ptr<BulletJoint>> joints);

} // namespace orrery
