#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// What can be seen from one point past the visible structures of a snapshot, whether or not they have bodies.
/// Triggers block nothing. It keeps what it needs of the snapshot, and any thread may ask it.
class LineOfSight {
public:
    struct Obstruction {
        std::size_t occurrence = 0;
        Vec3 point{0};
    };

    LineOfSight(const Tableau& tableau, const Vec3& from);

    /// The first thing in the way, if any. A surface within a millimetre of either end does not count, so that an
    /// endpoint can lie on a wall or on the ground.
    std::optional<Obstruction> to(const Vec3& point) const;
    /// Gives the same answers for the points within those bounds, and sooner.
    LineOfSight towards(const Bounds& targets) const;

private:
    struct Occluder {
        std::size_t occurrence = 0;
        MeshPointer mesh;
        Placement frame;
        Bounds bounds;
    };

    explicit LineOfSight(const Vec3& from) : from_(from) {}

    Vec3 from_;
    std::vector<Occluder> occluders_;
};

} // namespace orrery
