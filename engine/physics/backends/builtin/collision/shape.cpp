#include "engine/physics/backends/builtin/collision/shape.h"

#include <utility>

namespace orrery::builtin {

Sheet::Sheet(std::vector<Vec> vertices, std::vector<Corners> facets)
    : vertices_(std::move(vertices)), facets_(std::move(facets)) {
    std::vector<Box> boxes(facets_.size());
    for (std::size_t facet = 0; facet < facets_.size(); ++facet) {
        for (const std::uint32_t corner : facets_[facet])
            boxes[facet].add(vertices_[corner]);
        bounds_.add(boxes[facet]);
    }
    tree_ = BoxTree(boxes);
}

void Sheet::findFacets(const Corridor& corridor, const Basis& frame, std::vector<Piece>& found) const {
    std::vector<std::uint32_t> near;
    tree_.find(corridor, near);
    for (const std::uint32_t facet : near) {
        const auto& [a, b, c] = facets_[facet];
        if (const Piece piece = Piece::facet(vertices_[a], vertices_[b], vertices_[c]); piece.facetNormal() != Vec())
            found.push_back(piece.in(frame));
    }
}

void Shape::measure() {
    for (const Piece& solid : solids)
        bounds.add(solidBounds.emplace_back(solid.bounds()));
    for (const auto& sheet : sheets)
        bounds.add(sheet->bounds());
    if (isEmpty())
        return;
    if (std::max(largest(bounds.high), largest(-bounds.low)) > furthestPlace)
        leaveRange();
}

void PlacedShape::findPieces(const Box& start, const Vec& travel, std::vector<Piece>& found) const {
    found.clear();
    const Corridor corridor(start.into(frame), frame.axes.back(travel));
    for (std::size_t solid = 0; solid < shape.solids.size(); ++solid)
        if (corridor.meets(shape.solidBounds[solid]))
            found.push_back(shape.solids[solid].in(frame));
    for (const auto& sheet : shape.sheets)
        if (corridor.meets(sheet->bounds()))
            sheet->findFacets(corridor, frame, found);
}

std::optional<Exit> PlacedShape::exitFrom(const Vec& point) const {
    const Vec local = frame.toLocal(point);
    if (!shape.isSolid || !shape.bounds.meets({local, local}))
        return std::nullopt;
    Shape::Cell start{};
    for (std::size_t axis = 0; axis < 3; ++axis)
        start[axis] = static_cast<int>((local[axis] / shape.cellSize[axis]).floor());
    if (!shape.isSolid(start))
        return std::nullopt;

    Exit nearest;
    Fixed shortest = vast;
    for (const std::size_t axis : {1U, 0U, 2U}) {
        for (const int side : {1, -1}) {
            Shape::Cell cell = start;
            while (shape.isSolid(cell))
                cell[axis] += side;
            Vec exit = local;
            exit[axis] = shape.cellSize[axis] * (side > 0 ? cell[axis] : cell[axis] + 1);
            if (const Fixed distance = abs(exit[axis] - local[axis]); distance < shortest) {
                shortest = distance;
                nearest = {frame.apply(exit), frame.axes[axis] * (shape.cellSize[axis] < 0 ? -side : side)};
            }
        }
    }
    return nearest;
}

} // namespace orrery::builtin
