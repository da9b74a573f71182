#pragma once

#include "engine/physics/contacts/meetings.h"

namespace orrery::rigid {

/// Which of the two pieces of a meeting is a body's own.
enum class Side : bool { First, Second };

/// The faces that a body rests on, slides over or heads for. Where another piece is flush with one of them, its edge
/// is only a seam.
class Supports {
public:
    void clear() { planes_.clear(); }
    void notice(const Meeting& meeting, Side own, double tolerance);
    /// Turns the slab of a meeting at a seam to lie along the surface.
    void smooth(Meeting& meeting, Side own, double tolerance) const;

private:
    struct Plane {
        Vec3 normal{0}; // Towards the body.
        double level = 0;
        double depth = 0; // Of the body in it.
    };

    Few<Plane, 8> planes_;
};

} // namespace orrery::rigid
