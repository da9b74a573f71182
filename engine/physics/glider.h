#pragma once

#include "engine/core/ids.h"
#include "engine/physics/obstacle.h"

namespace orrery {

/// A collider that moves among others without turning, and keeps a thin gap to them.
class Glider {
public:
    /// The gap is what lets it glide over seams.
    static constexpr double skin = 1e-4;

    struct Block {
        double room = 0; // How far it can go and keep the gap. Negative where the gap is too small already.
        Vec3 point{0};
        Vec3 normal{0};
        Obstacle obstacle;
    };

    /// Whether an obstacle counts, where it has this normal. An empty filter passes all.
    using Filter = std::function<bool(const Obstacle&, const Vec3& normal)>;

    /// A flat glider is only ever turned aside in the XY plane.
    Glider(const Collider& collider, const Pose& pose, ObstacleSearch obstacles, bool isFlat);

    /// What is in the way within a distance along a direction of unit length.
    std::optional<Block> look(const Vec3& direction, double distance, const Filter& counts = {}) const;
    /// The deepest overlap, whose depth is the room that it lacks.
    std::optional<Block> overlap(const Filter& counts) const;
    PosedCollider shapeAt(const Vec3& place) const { return {&collider_, {place, rotation_}}; }
    Bounds bounds() const { return {ownBounds_.min + position, ownBounds_.max + position}; }

    Vec3 position;

private:
    std::vector<Obstacle> obstaclesIn(const Bounds& bounds) const;
    Touch wayOutInPlane(const PosedCollider& obstacle) const;

    const Collider& collider_;
    Quat rotation_;
    Bounds ownBounds_; // About its position.
    ObstacleSearch obstacles_;
    bool isFlat_;
};

/// The motion nearest to the one wanted that goes into none of the planes with these normals.
Vec3 deflected(const Vec3& motion, std::span<const Vec3> normals);

} // namespace orrery
