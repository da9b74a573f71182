#pragma once

#include "engine/physics/contacts/body_shape.h"
#include "engine/physics/contacts/separation.h"

namespace orrery::rigid {

/// Contacts are looked for this much further than bodies are expected to go, as a share of their thickness.
inline constexpr double restingSlack = 0.006;
/// Bodies may rest this deep in each other, likewise.
inline constexpr double restingDepth = 2e-4;

struct PlacedShape {
    const BodyShape& shape;
    const Basis& frame;
    const Piece* onlyPiece = nullptr; // If the shape has one, in the world.
};

/// How one shape is expected to move against another in a substep.
struct Approach {
    Vec3 travel{0};
    double slack = 0; // How much nearer any part may come besides.
    Search search;
    Few<Vec3, 8> lastNormals;
};

/// Two pieces that touch, or may come to.
struct Meeting {
    Piece a; // Both are as they stand at the start.
    Piece b;
    Separation slab; // With `a` moved by `time` times the travel.
    double time = 0;
    Vec3 travel{0};
    double slack = 0;
    double leeway = 0;               // They may overlap by this much before they touch.
    bool isBuried = false;           // In terrain. Of `b`, only the middle counts: it is the way out.
    Few<Overlap::Corner, 4> corners; // If the backend has found them, with their gaps at the start.
};

/// Finds which pieces of two shapes meet. It keeps its lists between calls.
class MeetingFinder {
public:
    explicit MeetingFinder(const Narrowphase& narrowphase) : narrowphase_(narrowphase) {}

    /// Appends them. Only the second shape may be terrain.
    void find(const PlacedShape& first, const PlacedShape& second, const Approach& approach,
              std::vector<Meeting>& meetings);

private:
    void meet(const Piece& a, const Piece& b, const Vec3& inside, const Approach& approach,
              std::vector<Meeting>& meetings) const;

    bool meetSlowBoxes(const Piece& a, const Piece& b, const Approach& approach, std::vector<Meeting>& meetings) const;

    Narrowphase narrowphase_;
    std::vector<Piece> firsts_;
    std::vector<Piece> seconds_;
};

} // namespace orrery::rigid
