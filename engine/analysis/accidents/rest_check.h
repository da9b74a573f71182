#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/accidents/clusters.h"

namespace orrery {

/// Finds clusters that end the run trembling on the spot, with nothing to drive them and no sign of dying down. What
/// swings, rolls or bounces properly goes somewhere or is smooth, and is left alone.
class RestCheck {
public:
    void check(const Movements& movements, const Clusters& clusters);
    /// After the last step.
    void finish(const Movements& movements, const Clusters& clusters, Accidents& accidents) const;

private:
    /// Metres in one second.
    struct Tremor {
        double way = 0;
        double change = 0; // Of its way from each step to the next.
    };
    struct Watch {
        Pose spot;
        std::int64_t leftAt = 0; // The last step at which it left a spot.
        std::int64_t since = 0;  // It has been left alone on that spot, and awake.
        std::int64_t until = -2;
        std::array<Vec3, 2> stride{};    // The slide and the turn of its last step.
        std::array<Tremor, 5> tremors{}; // By whole second since then, in a ring.
        std::size_t second = 0;
        bool hasTouched = false;
    };

    std::vector<Watch> watches_;
};

} // namespace orrery
