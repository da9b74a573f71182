#pragma once

#include "engine/physics/backends/builtin/collision/box_tree.h"
#include "engine/physics/backends/builtin/collision/piece.h"

#include <functional>
#include <memory>
#include <optional>

namespace orrery::builtin {

/// How far from its world's origin a body may be, and from its own origin a collider, in metres along each axis.
inline constexpr Fixed furthestPlace = 1'000'000;

/// A surface without an inside.
class Sheet {
public:
    using Corners = std::array<std::uint32_t, 3>;

    Sheet(std::vector<Vec> vertices, std::vector<Corners> facets);

    const Box& bounds() const { return bounds_; }
    /// Appends those that may meet the corridor, placed by the frame.
    void findFacets(const Corridor& corridor, const Basis& frame, std::vector<Piece>& found) const;

private:
    std::vector<Vec> vertices_;
    std::vector<Corners> facets_;
    Box bounds_;
    BoxTree tree_;
};

/// What a body collides with, in the frame of its node.
struct Shape {
    using Cell = std::array<int, 3>;

    std::vector<Piece> solids;
    std::vector<std::shared_ptr<const Hull>> hulls; // Those that the solids point to.
    std::vector<std::shared_ptr<const Sheet>> sheets;
    /// Of terrain, whose sheets are then the outside of its solid cells.
    std::function<bool(const Cell&)> isSolid;
    Vec cellSize;

    // `measure` fills these in.
    Box bounds;
    std::vector<Box> solidBounds;

    void measure();
    bool isEmpty() const { return bounds.isEmpty(); }
};

/// A way out of the solid cells of a terrain.
struct Exit {
    Vec point;
    Vec normal;
};

struct PlacedShape {
    const Shape& shape;
    Basis frame;

    /// The pieces that may meet a box on its way.
    void findPieces(const Box& start, const Vec& travel, std::vector<Piece>& found) const;
    /// The nearest along an axis of the cells, if the point is in a solid one.
    std::optional<Exit> exitFrom(const Vec& point) const;
};

} // namespace orrery::builtin
