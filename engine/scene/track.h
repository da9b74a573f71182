#pragma once

#include "engine/core/ids.h"
#include "engine/scene/attribute.h"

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

inline constexpr NodeId noNode{-1};

/// A span of time that repeats for ever after its end. A length of zero does not.
struct Loop {
    double start = 0;
    double length = 0;

    bool operator==(const Loop&) const = default;
};

struct Track {
    const AttributeInfo* attribute = nullptr;
    std::vector<Key> keys; // In a scene: at least one, in order of time.
    NodeId clip = noNode;  // The clip that it is played from. Such a track is derived, and is not saved.
    Loop loop;

    /// The same moment of the loop's first pass. The end of each pass stays an end.
    double folded(double time) const;
    /// Inserts the key in order, in place of any at the same time.
    void put(Key key);
    const Key* keyAt(double time) const;
    bool operator==(const Track&) const = default;
};

/// Keys closer together than this are at the same time.
inline constexpr double keyTimeTolerance = 1e-7;

void hashTrack(Hasher& hasher, const Track& track);

} // namespace orrery
