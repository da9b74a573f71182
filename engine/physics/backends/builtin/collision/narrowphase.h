#pragma once

#include "engine/physics/backends/builtin/collision/patch.h"
#include "engine/physics/backends/builtin/collision/shape.h"

namespace orrery::builtin {

/// Up to four spots with one normal.
struct Patch {
    Vec normal; // From the second towards the first.
    Few<Spot, 4> spots;
};

/// How the first shape is expected to move against the second in a step.
struct Approach {
    Vec travel;
    Fixed slack; // How much nearer any part may come besides.
    Vec centre;  // Inside the first.
};

/// Finds where two shapes touch or will touch. It keeps its lists between calls.
class Narrowphase {
public:
    /// The spots are as the shapes stand now. Only the second shape may be terrain. Valid until the next call.
    std::span<const Patch> patchesBetween(const PlacedShape& first, const PlacedShape& second,
                                          const Approach& approach);

private:
    struct Group {
        Vec normal;
        std::vector<Spot> spots;
    };

    void meetAll(const Piece& piece, const PlacedShape& second);
    void meet(const Piece& a, const Piece& b);
    void addGroup(const Vec& normal);

    Approach approach_;
    Fixed fineLength_; // Small against both shapes.
    bool isFlat_ = false;
    std::vector<Piece> firsts_, seconds_;
    std::vector<Spot> spots_;
    std::vector<Group> groups_; // Those past `groupCount_` are kept for their memory.
    std::size_t groupCount_ = 0;
    std::vector<Patch> patches_;
};

} // namespace orrery::builtin
