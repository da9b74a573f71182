#pragma once

#include "engine/physics/backends/builtin/collision/piece.h"

#include <optional>

namespace orrery::builtin {

/// Pieces that are closer than this touch.
inline constexpr Fixed touchingGap = ratio(1, 5'000'000);

/// The widest slab between two pieces. Where they overlap its width is negative, and it is the shortest way out.
struct Separation {
    Fixed gap;
    Vec normal; // Of unit length, from the second towards the first.
    Vec point;  // On the second.
};

/// How far apart the pieces are along a direction of unit length.
Fixed gapAlong(const Vec& normal, const Piece& a, const Piece& b);

/// It may settle for any slab that is wider than `enough`. Flat pieces are parted in their plane.
Separation separate(const Piece& a, const Piece& b, bool areFlat = false, Fixed enough = vast);
bool touches(const Piece& a, const Piece& b);
/// Much quicker for two boxes, but without a point, and with too small a gap between corners that are apart.
Separation separateBoxes(const Piece& a, const Piece& b, Fixed enough);

/// Where `moving` first touches `target` along a direction of unit length, with the distance in place of the gap.
std::optional<Separation> firstTouch(const Piece& moving, const Vec& direction, Fixed reach, const Piece& target,
                                     bool areFlat = false);

} // namespace orrery::builtin
