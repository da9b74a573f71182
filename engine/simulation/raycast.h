#pragma once

#include "engine/physics/ray.h"
#include "engine/simulation/moment.h"

namespace orrery {

struct Hit {
    std::size_t occurrence = 0;
    std::size_t world = 0;
    Vec3 point{0};
    Vec3 normal{0};
    double distance = 0;
};

enum class SkipReason : std::uint8_t { OtherWorld, Trigger, LayerMask, StartedInside, TooFar, NoCollider };

/// Something along a query that it did not hit.
struct Skipped {
    std::size_t occurrence = 0;
    SkipReason reason = SkipReason::NoCollider;
    double distance = 0;
};

/// Both lists are nearest first, and name a body once.
struct QueryResult {
    std::vector<Hit> hits;
    std::vector<Skipped> skipped;
};

/// `layer_mask`, as programs read it.
std::string_view nameOf(SkipReason reason);
/// In plain words.
std::string_view explain(SkipReason reason);

/// Against the poses that the moment shows, in one world or, for `noIndex`, in all.
Result<QueryResult> raycastAll(const Moment& moment, const Ray& ray, std::size_t world = noIndex);
/// The nearest hit, and what was skipped before it.
Result<QueryResult> raycast(const Moment& moment, const Ray& ray, std::size_t world = noIndex);

} // namespace orrery
