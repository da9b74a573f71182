#pragma once

#include "engine/core/few.h"
#include "engine/physics/backends/builtin/math/vectors.h"

namespace orrery::builtin {

/// The fewest points of the difference of two convex sets whose hull holds the point that is nearest to zero so far.
struct Simplex {
    struct Corner {
        Vec point;
        Vec onSecond;
    };

    Few<Corner, 3> corners;
    Fixed distance = vast; // Zero once it encloses zero.
    Vec normal;            // From zero towards the nearest point.
    Vec onSecond;

    /// The corner must be nearer to zero along the normal than the simplex is.
    Simplex with(const Corner& corner) const;
};

} // namespace orrery::builtin
