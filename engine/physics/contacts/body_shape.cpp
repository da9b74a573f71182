#include "engine/physics/contacts/body_shape.h"

#include "engine/core/weak_cache.h"
#include "engine/geometry/outline.h"
#include "engine/geometry/pieces.h"

#include <algorithm>
#include <functional>

namespace orrery::rigid {

std::shared_ptr<const BodyShape> BodyShape::of(const std::shared_ptr<const Collider>& collider,
                                               const std::optional<Quat>& tilt) {
    static WeakCache<BodyShape> cache;
    // A shape holds its collider, so the address is not used again while the shape can be found.
    Hasher key;
    key.add(reinterpret_cast<std::uintptr_t>(collider.get()), tilt.has_value(), tilt.value_or(noRotation));
    return cache.get(key.digest(), [&] { return std::make_shared<BodyShape>(collider, tilt); });
}

BodyShape::BodyShape(std::shared_ptr<const Collider> collider, const std::optional<Quat>& tilt)
    : collider_(std::move(collider)), isTerrain_(collider_->voxels && !tilt) {
    for (std::uint32_t number = 0; number < collider_->parts.size(); ++number) {
        const ColliderPart& part = collider_->parts[number];
        const std::size_t known = solids_.pieces.size();
        if (tilt)
            addShadow(part, *tilt, number);
        else if (part.convex)
            solids_.add(part);
        else
            addSheet(part.shape.mesh, {part.meshPlacement().pose.position, part.meshPlacement().linear()}, number);
        for (Piece& piece : std::span(solids_.pieces).subspan(known))
            piece.part = number;
    }
    measure(tilt.has_value());
}

void BodyShape::addShadow(const ColliderPart& part, const Quat& tilt, std::uint32_t number) {
    const double finestDetail = 1e-6 * std::clamp(largest(abs(part.shape.size())), 1e-6, 1.0);
    const flat::Shadow shadow = flat::Shadow::of({.parts = {part}}, {Vec3(0), tilt}, 1, finestDetail);
    for (const auto& [centre, half, radius] : shadow.rounds)
        solids_.addStadium(centre, half, radius);
    for (const std::vector<Vec2>& polygon : shadow.polygons)
        solids_.addPolygon(polygon);
    if (shadow.lines.empty())
        return;

    const Vec2 origin(tilt * part.pose.position);
    std::vector<Vec3f> ends;
    std::vector<Triangle> lines;
    for (const auto& [from, to] : shadow.lines) {
        lines.emplace_back(ends.size(), ends.size() + 1, ends.size() + 1);
        ends.insert(ends.end(), {Vec3f(from - origin, 0), Vec3f(to - origin, 0)});
    }
    addSheet(Mesh::shared({Points(std::move(ends)), Triangles(std::move(lines))}), {Vec3(origin, 0)}, number);
}

void BodyShape::addSheet(MeshPointer mesh, const Basis& frame, std::uint32_t part) {
    if (mesh->triangles.empty())
        return;
    const Bounds bounds = frame.outOf(mesh->bounds());
    sheets_.push_back({std::move(mesh), frame, bounds, part});
}

void BodyShape::measure(bool isFlat) {
    for (const Piece& solid : solids_.pieces)
        bounds_.add(solidBounds_.emplace_back(solid.bounds()));
    for (const Sheet& sheet : sheets_)
        bounds_.add(sheet.bounds);
    if (bounds_.isEmpty())
        return;

    // Whatever has next to no thickness counts by its width.
    const double widest = std::max(largest(bounds_.size()), 1e-9);
    thickness_ = widest;
    for (const Piece& solid : solids_.pieces) {
        for (int axis = 0; axis < (isFlat ? 2 : 3); ++axis) {
            const double width = solid.reach(solid.axes[axis]) + solid.reach(-solid.axes[axis]);
            thickness_ = std::min(thickness_, std::max(width, widest / 200));
        }
    }
}

double BodyShape::reachFrom(const Vec3& point) const {
    if (bounds_.isEmpty())
        return thickness_;
    if (const Piece* piece = onlyPiece(); piece && piece->core == Piece::Core::Segment)
        return distance(piece->middle, point) + piece->straight + piece->radius;
    return std::max(length(abs(bounds_.centre() - point) + bounds_.size() / 2.0), thickness_ / 2);
}

void BodyShape::findPieces(const Basis& frame, const Bounds& start, const Vec3& travel,
                           std::vector<Piece>& found) const {
    found.clear();
    const double distance = length(travel);
    const Passage passage(frame.into(start), distance > 0 ? travel * frame.axes / distance : Vec3(1, 0, 0), distance);
    for (std::size_t solid = 0; solid < solidBounds_.size(); ++solid)
        if (passage.meets(solidBounds_[solid]))
            found.push_back(solids_.pieces[solid].in(frame));

    for (const Sheet& sheet : sheets_) {
        if (!passage.meets(sheet.bounds))
            continue;
        const auto mayMatter = [&](const Bounds& local) { return passage.meets(sheet.frame.outOf(local)); };
        const double side = determinant(sheet.frame.axes) < 0 ? -1 : 1;
        const auto visit = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
            if (!mayMatter({glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}))
                return;
            Piece facet = Piece::facet(sheet.frame.apply(a), sheet.frame.apply(b), sheet.frame.apply(c));
            facet.extents *= side;
            facet.part = sheet.part;
            if (facet.facetNormal() != Vec3(0))
                found.push_back(facet.in(frame));
        };
        const auto known = static_cast<std::ptrdiff_t>(found.size());
        sheet.mesh->visitTriangles(std::ref(mayMatter), std::ref(visit));
        // The order of a mesh's index differs between standard libraries.
        std::ranges::sort(found.begin() + known, found.end(), {}, [](const Piece& facet) {
            return std::tie(facet.middle.x, facet.middle.y, facet.middle.z, facet.axes[0].x, facet.axes[1].y);
        });
    }
}

std::optional<BodyShape::Exit> BodyShape::exitFrom(const Basis& frame, const Vec3& point) const {
    const Vec3 local = frame.toLocal(point);
    const auto start = isTerrain_ ? solidCellAt(*collider_, local) : std::nullopt;
    if (!start)
        return std::nullopt;

    const Vec3& cellSize = collider_->voxelSize;
    Exit nearest;
    double shortest = infinity;
    for (const int axis : {1, 0, 2}) {
        for (const int side : {1, -1}) {
            Cell cell = *start;
            while (collider_->voxels->isSolid(cell))
                cell[axis] += side;
            Vec3 exit = local;
            exit[axis] = cellSize[axis] * (side > 0 ? cell[axis] : cell[axis] + 1);
            if (const double distance = std::abs(exit[axis] - local[axis]); distance < shortest) {
                shortest = distance;
                nearest = {frame.apply(exit), frame.axes[axis] * (cellSize[axis] * side < 0 ? -1.0 : 1.0)};
            }
        }
    }
    return nearest;
}

} // namespace orrery::rigid
