#pragma once

#include "engine/geometry/collider.h"
#include "engine/geometry/voxels/voxels.h"

#include <btBulletCollisionCommon.h>

namespace orrery {

/// Solid voxels. Bullet sees only their bounds; the boxes that a body meets are made around it when they are needed,
/// so a terrain of any size costs nothing to set up. Positions are in the terrain's frame.
class TerrainShape final : public btEmptyShape {
public:
    struct Exit {
        btVector3 direction;
        double distance = 0;
    };

    /// Null for a shape of any other kind.
    static const TerrainShape* from(const btCollisionShape* shape);

    /// The collider has voxels, and outlives it.
    explicit TerrainShape(const Collider& collider);

    void getAabb(const btTransform& transform, btVector3& min, btVector3& max) const override;

    /// They cover the solid cells in a region, and each reaches as far as it can, to a cell beyond the region.
    /// So a flat floor is one block, with no edge inside the region.
    std::vector<CellBox> blocksIn(const btVector3& min, const btVector3& max) const;
    btBoxShape boxOf(const CellBox& block) const;
    btTransform frameOf(const CellBox& block) const;
    /// Whether a contact of a body is on a face or an edge of a block that other cells cover.
    bool isSeam(const CellBox& block, const btVector3& point, const btVector3& normal, const btVector3& body) const;
    /// The shortest way out along an axis, if the point is in a solid cell.
    std::optional<Exit> exitFrom(const btVector3& point) const;

private:
    const Voxels& voxels_;
    Vec3 cellSize_;
    Bounds bounds_;
};

} // namespace orrery
