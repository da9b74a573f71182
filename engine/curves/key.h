#pragma once

#include "engine/core/result.h"
#include "engine/curves/value.h"

#include <optional>

namespace orrery {

/// Shapes the segment that starts at a key.
struct Ease {
    enum class Curve : std::uint8_t {
        Linear,
        Step,
        Smooth,
        Spline, // Named "cubic": a Hermite curve through the keys' tangents.
        Sine,
        Quad,
        Cubic,
        Quart,
        Quint,
        Expo,
        Circ,
        Back,
        Elastic,
        Bounce,
    };
    enum class Side : std::uint8_t { In, Out, InOut };

    Curve curve = Curve::Linear;
    Side side = Side::In; // Only the families from Sine on have sides.

    static std::span<const Ease> all();
    static Result<Ease> named(std::string_view name);
    std::string name() const;
    bool operator==(const Ease&) const = default;
};

struct Key {
    double time = 0;
    Value value;
    Ease ease;
    /// Slopes of a spline in units per second, automatic where missing.
    std::optional<Vec4> inTangent;
    std::optional<Vec4> outTangent;
    std::string unknown; // See Entity::unknown.

    bool operator==(const Key&) const = default;
};

/// All that decides how it animates.
void hashKey(Hasher& hasher, const Key& key);

} // namespace orrery
