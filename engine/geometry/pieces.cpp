#include "engine/geometry/pieces.h"

#include "engine/core/triangle_tree.h"

namespace orrery {

Passage::Passage(const Bounds& start, const Vec3& direction, const double& length)
    : path_{start.centre(), direction}, half_(start.size() / 2.0 + 1e-6), length_(length) {
    const Vec3 end = path_.at(std::min(length, std::numeric_limits<double>::max()));
    around_ = {glm::min(path_.origin, end) - half_, glm::max(path_.origin, end) + half_};
}

bool Passage::passesThrough(const Bounds& bounds) const {
    const auto entry = entryDistance({bounds.min - half_, bounds.max + half_}, path_);
    return entry && *entry <= length_;
}

void visitPieces(const Collider& collider, const Pose& pose, const Passage& passage,
                 const std::function<void(const Convex&)>& visit) {
    for (const ColliderPart& part : collider.parts) {
        const Placement frame = part.meshPlacement(pose);
        const Mat3 linear = frame.linear();
        const Mat3 spread(abs(linear[0]), abs(linear[1]), abs(linear[2]));
        const auto place = [&](const Vec3& point) { return frame.pose.position + linear * point; };
        const auto mayMatter = [&](const Bounds& local) {
            const Vec3 centre = place(local.centre());
            const Vec3 half = spread * (local.size() / 2.0);
            return passage.meets({centre - half, centre + half});
        };
        if (!mayMatter(part.shape.mesh->bounds()))
            continue;
        if (part.convex) {
            visit(Convex::of(part, pose));
            continue;
        }
        const bool isMirrored = determinant(linear) < 0;
        part.shape.mesh->visitTriangles(std::ref(mayMatter), [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            if (mayMatter({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}))
                visit(Convex::triangle(place(a), place(isMirrored ? c : b), place(isMirrored ? b : c)));
        });
    }
}

std::optional<Cell> solidCellAt(const Collider& collider, const Vec3& point) {
    const Vec3 inVoxels = point / collider.voxelSize;
    if (!collider.voxels || !collider.voxels->bounds().meets({inVoxels, inVoxels}))
        return std::nullopt;
    const Cell cell(floor(inVoxels));
    return collider.voxels->isSolid(cell) ? std::optional(cell) : std::nullopt;
}

} // namespace orrery
