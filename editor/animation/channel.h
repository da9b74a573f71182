#pragma once

#include "engine/authoring/animation/keys.h"

namespace orrery {

/// One number of a track, which the curve editor draws as one curve.
struct CurveChannel {
    NodeId node{};
    const AttributeInfo* attribute = nullptr;
    int component = 0;

    const Track& trackIn(const Scene& scene) const { return *scene.node(node).track(*attribute); }
    KeyRef keyAt(double time) const { return {node, attribute, time}; }
    /// A quaternion reads as its Euler angles, off and on as 0 and 1, and a choice as its index.
    double of(const Value& value) const;
    bool operator==(const CurveChannel&) const = default;
};

enum class KeySide : std::uint8_t { In, Out };

int channelCount(const AttributeInfo& attribute);
/// Whether its curves are its own numbers, so that they can be reshaped. The keys of the others only move in time.
bool isShapeable(const Track& track);

/// The slope of the curve beside a key, whatever its ease. Nothing before the first key and after the last.
std::optional<Vec4> slopeBeside(const Track& track, std::size_t key, KeySide side);

/// Moves all the keys in time, and adds `change` to this component of those that have the channel's attribute.
Result<KeysEdited> offsetKeys(const Scene& scene, std::span<const KeyRef> keys, double seconds,
                              const CurveChannel& channel, double change);
/// Sets the channel's slope on one side of a key, or on both. The other channels of a straight segment stay straight.
Result<Scene> setSlope(const Scene& scene, const CurveChannel& channel, std::size_t key,
                       std::optional<KeySide> onlySide, double slope);

} // namespace orrery
