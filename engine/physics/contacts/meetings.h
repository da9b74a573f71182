#pragma once

#include "engine/physics/contacts/body_shape.h"
#include "engine/physics/contacts/separation.h"

namespace orrery::rigid {

struct PlacedShape {
    const BodyShape& shape;
    Basis frame;
};

/// How one shape is expected to move against another in a substep.
struct Approach {
    Vec3 travel{0};
    double slack = 0; // How much nearer any part may come besides.
    Search search;
};

/// Two pieces that touch, or may come to.
struct Meeting {
    Piece a; // Both are as they stand at the start.
    Piece b;
    Separation slab; // With `a` moved by `time` times the travel.
    double time = 0;
    Vec3 travel{0};
    double slack = 0;
    bool isBuried = false; // In terrain. Of `b`, only the middle counts: it is the way out.
};

/// Finds which pieces of two shapes meet. It keeps its lists between calls.
class MeetingFinder {
public:
    explicit MeetingFinder(Separator separator) : separator_(separator) {}

    /// Appends them. Only the second shape may be terrain.
    void find(const PlacedShape& first, const PlacedShape& second, const Approach& approach,
              std::vector<Meeting>& meetings);

private:
    void meet(const Piece& a, const Piece& b, const Vec3& inside, const Approach& approach,
              std::vector<Meeting>& meetings) const;

    Separator separator_;
    std::vector<Piece> firsts_;
    std::vector<Piece> seconds_;
};

} // namespace orrery::rigid
