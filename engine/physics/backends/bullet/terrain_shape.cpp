#include "engine/physics/backends/bullet/terrain_shape.h"

#include "engine/physics/backends/bullet/conversions.h"

namespace orrery {
namespace {

/// A copy of the cells in a region, which remembers those that a block has taken.
class Patch {
public:
    Patch(const Voxels& voxels, const CellBox& region) : region_(region) {
        region.forEach([&](const Cell& cell) { cells_.push_back(voxels.isSolid(cell) ? Kind::Solid : Kind::Empty); });
    }

    bool needsBlock(const Cell& cell) const { return cells_[indexOf(cell)] == Kind::Solid; }

    CellBox takeBlock(const Cell& seed) {
        CellBox block{seed, seed + 1};
        for (const int axis : {0, 2, 1}) {
            while (block.from[axis] > region_.from[axis] && isSolid(block, axis, block.from[axis] - 1))
                --block.from[axis];
            while (block.to[axis] < region_.to[axis] && isSolid(block, axis, block.to[axis]))
                ++block.to[axis];
        }
        block.forEach([&](const Cell& cell) { cells_[indexOf(cell)] = Kind::Taken; });
        return block;
    }

private:
    enum class Kind : std::uint8_t { Empty, Solid, Taken };

    std::size_t indexOf(const Cell& cell) const {
        const glm::vec<3, std::size_t> size(region_.to - region_.from);
        const glm::vec<3, std::size_t> offset(cell - region_.from);
        return (offset.z * size.y + offset.y) * size.x + offset.x;
    }

    bool isSolid(CellBox slice, int axis, int at) const {
        slice.from[axis] = at;
        slice.to[axis] = at + 1;
        bool solid = true;
        slice.forEach([&](const Cell& cell) { solid = solid && cells_[indexOf(cell)] != Kind::Empty; });
        return solid;
    }

    CellBox region_;
    std::vector<Kind> cells_;
};

} // namespace

const TerrainShape* TerrainShape::from(const btCollisionShape* shape) {
    return shape->getShapeType() == CUSTOM_CONCAVE_SHAPE_TYPE ? static_cast<const TerrainShape*>(shape) : nullptr;
}

TerrainShape::TerrainShape(const Collider& collider)
    : voxels_(*collider.voxels), cellSize_(collider.voxelSize), bounds_(collider.bounds) {
    m_shapeType = CUSTOM_CONCAVE_SHAPE_TYPE;
}

void TerrainShape::getAabb(const btTransform& transform, btVector3& min, btVector3& max) const {
    btTransformAabb(toBullet(bounds_.min), toBullet(bounds_.max), 0, transform, min, max);
}

std::vector<CellBox> TerrainShape::blocksIn(const btVector3& min, const btVector3& max) const {
    Bounds cells;
    cells.add(fromBullet(min) / cellSize_);
    cells.add(fromBullet(max) / cellSize_);
    const Bounds& solid = voxels_.bounds();
    if (!cells.meets(solid))
        return {};
    const CellBox region{Cell(floor(glm::max(cells.min, solid.min))), Cell(floor(glm::min(cells.max, solid.max))) + 1};
    Patch patch(voxels_, region.grown(1));
    std::vector<CellBox> blocks;
    region.forEach([&](const Cell& cell) {
        if (patch.needsBlock(cell))
            blocks.push_back(patch.takeBlock(cell));
    });
    return blocks;
}

btBoxShape TerrainShape::boxOf(const CellBox& block) const {
    btBoxShape box(toBullet(Vec3(block.to - block.from) * abs(cellSize_) / 2.0));
    box.setMargin(0); // It would round the edges, and leave a groove between two blocks.
    return box;
}

btTransform TerrainShape::frameOf(const CellBox& block) const {
    return toBullet(Pose{Vec3(block.from + block.to) * cellSize_ / 2.0});
}

bool TerrainShape::isSeam(const CellBox& block, const btVector3& point, const btVector3& normal,
                          const btVector3& body) const {
    constexpr double tolerance = 1e-4;
    const Vec3 place = fromBullet(point) / cellSize_;
    const Vec3 outwards = fromBullet(normal) * sign(cellSize_);
    // A body in a corner is a little inside each wall, which does not hide the other wall from it.
    const Vec3 nearerTheBody = place + clamp(fromBullet(body) / cellSize_ - place, -0.25, 0.25);
    for (int axis = 0; axis < 3; ++axis) {
        const bool isUpper = outwards[axis] > 0;
        const int face = isUpper ? block.to[axis] : block.from[axis];
        if (std::abs(outwards[axis]) < tolerance || std::abs(place[axis] - face) > tolerance)
            continue;
        const auto isCovered = [&](const Vec3& at) {
            Cell cell = clamp(Cell(floor(at)), block.from, block.to - 1);
            cell[axis] = isUpper ? face : face - 1;
            return voxels_.isSolid(cell);
        };
        if (isCovered(place) && isCovered(nearerTheBody))
            return true;
    }
    return false;
}

std::optional<TerrainShape::Exit> TerrainShape::exitFrom(const btVector3& point) const {
    const Vec3 place = fromBullet(point) / cellSize_;
    if (!voxels_.bounds().meets({place, place}) || !voxels_.isSolid(Cell(floor(place))))
        return std::nullopt;
    Exit best{{0, 1, 0}, infinity};
    for (const int axis : {1, 0, 2}) {
        for (const int way : {1, -1}) {
            Cell cell(floor(place));
            double distance = 0;
            for (; distance < best.distance && voxels_.isSolid(cell); cell[axis] += way)
                distance = std::abs((cell[axis] + (way > 0 ? 1 : 0) - place[axis]) * cellSize_[axis]);
            if (distance < best.distance)
                best = {toBullet(unitAxis(axis) * sign(cellSize_)) * way, distance};
        }
    }
    return best;
}

} // namespace orrery
