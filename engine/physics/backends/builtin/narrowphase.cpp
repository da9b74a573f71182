#include "engine/physics/backends/builtin/boundary.h"
#include "engine/physics/backends/builtin/builtin_engine.h"
#include "engine/physics/backends/builtin/collision/separation.h"
#include "engine/physics/backends/builtin/shapes.h"

namespace orrery::builtin {
namespace {

/// No part of the piece is further from its middle along any axis, within a factor of two.
double extentOf(const rigid::Piece& piece) {
    double most = piece.radius + piece.straight;
    if (piece.core == rigid::Piece::Core::Facet)
        return orrery::largest(glm::max(rigid::abs(piece.axes[0]), rigid::abs(piece.axes[1])));
    if (piece.hull)
        for (const Vec3& vertex : piece.hull->vertices)
            most = std::max(most, orrery::largest(rigid::abs(vertex)));
    return std::max(most, orrery::largest(piece.extents));
}

} // namespace

rigid::Separation separatePieces(const rigid::Piece& a, const rigid::Piece& b, const rigid::Search& search) {
    const double whole = extentOf(a) + extentOf(b) + orrery::largest(rigid::abs(a.middle - b.middle));
    const double unit = std::max(search.size, whole / 1e5);
    thread_local std::array<Hull, 2> hulls;
    const Piece first = pieceOf(a, a.middle, 1 / unit, hulls[0]);
    const Piece second = pieceOf(b, a.middle, 1 / unit, hulls[1]);
    const Fixed enough = toFixedAtMost(search.enough / unit);

    if (first.core == Piece::Core::Box && second.core == Piece::Core::Box)
        return {.normal = rigid::unit(toDouble(separateBoxes(first, second, enough).normal))};
    const Separation slab = separate(first, second, search.isFlat, enough);
    return {.normal = rigid::unit(toDouble(slab.normal)), .point = a.middle + toDouble(slab.point) * unit};
}

} // namespace orrery::builtin
