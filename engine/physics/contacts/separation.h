#pragma once

#include "engine/physics/contacts/piece.h"

#include <optional>

namespace orrery::rigid {

/// The widest slab between two pieces. Where they overlap its width is negative, and it is the shortest way out.
struct Separation {
    double gap = -infinity;
    Vec3 normal{0, 1, 0};      // Of unit length, from the second towards the first.
    std::optional<Vec3> point; // On the second. Two boxes need none.
};

struct Search {
    Vec3 guess{0, 1, 0};      // At the normal.
    double size = 1;          // The thickness of the thinner body.
    double enough = infinity; // Any slab that is wider will do.
    bool isFlat = false;
};

/// How a backend finds the slab. Only its normal has to be precise.
using Separator = Separation (*)(const Piece& a, const Piece& b, const Search& search);

/// The corners of the overlap of two boxes.
struct Overlap {
    struct Corner {
        Vec3 onSecond;
        double gap;
    };

    Vec3 normal{0};
    Few<Corner, 4> corners;
};

/// A backend's tests of two pieces.
struct Narrowphase {
    Separator separate = nullptr;
    /// It may have none. `size` is as in a search.
    void (*overlapBoxes)(const Piece& a, const Piece& b, double size, Overlap& overlap) = nullptr;
};

/// The widest slab that lies on a face of either of two boxes.
Separation partFaces(const Piece& a, const Piece& b);

/// How far apart the pieces are along a direction of unit length.
inline double gapAlong(const Vec3& normal, const Piece& a, const Piece& b) {
    return -a.reach(-normal) - b.reach(normal);
}

/// The slab of a backend, measured again, and laid on a face if that is as good.
Separation separate(const Piece& a, const Piece& b, const Search& search, Separator separator);

/// What an engine can tell about the cores of two pieces.
struct CoreTests {
    /// Their normal and point, if they are apart.
    std::optional<Separation> (*nearest)(const Piece& a, const Piece& b, const Search& search) = nullptr;
    /// The normal of a deep overlap. An engine may have no such test.
    std::optional<Vec3> (*wayOut)(const Piece& a, const Piece& b, const Search& search) = nullptr;
};

/// Such tests lose their precision where the cores touch, so it moves them clear of each other first.
Separation separateBy(const CoreTests& tests, const Piece& a, const Piece& b, Search search);

} // namespace orrery::rigid
