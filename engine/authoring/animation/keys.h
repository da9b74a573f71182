#pragma once

#include "engine/scene/scene.h"

#include <map>
#include <tuple>

/// Edits of keys. A key that lands on the time of another replaces it.
namespace orrery {

struct KeyRef {
    NodeId node{};
    const AttributeInfo* attribute = nullptr;
    double time = 0;

    bool operator==(const KeyRef&) const = default;
    /// By node, then in table order, then by time.
    auto operator<=>(const KeyRef& other) const {
        return std::tie(node, attribute->row, time) <=> std::tie(other.node, other.attribute->row, other.time);
    }
};

struct KeysEdited {
    Scene scene;
    std::vector<KeyRef> selection; // In order.
};

/// Null if the scene has no such key.
const Key* findKey(const Scene& scene, const KeyRef& key);

/// Keys the value that each attribute has at `time`, on the nodes that own it.
Result<KeysEdited> insertKeys(const Scene& scene, std::span<const NodeId> nodes,
                              std::span<const AttributeInfo* const> attributes, double time);
/// Removes the keys at `time` if every node has one, and otherwise adds the missing ones.
Result<KeysEdited> toggleKey(const Scene& scene, std::span<const NodeId> nodes, const AttributeInfo& attribute,
                             double time);
/// A track that loses all its keys leaves the value of the last one as the authored value.
Result<KeysEdited> removeKeys(const Scene& scene, std::span<const KeyRef> keys);
/// The keys keep their spacing, and stop when the first reaches time 0.
Result<KeysEdited> moveKeys(const Scene& scene, std::span<const KeyRef> keys, double seconds);

Result<KeysEdited> setEase(const Scene& scene, std::span<const KeyRef> keys, Ease ease);
/// In units per second, or nothing for automatic. A segment that is given a new slope becomes a spline.
Result<KeysEdited> setTangents(const Scene& scene, const KeyRef& key, const std::optional<Vec4>& in,
                               const std::optional<Vec4>& out);

/// Copied keys, timed from the earliest.
struct KeyClip {
    std::map<NodeId, std::vector<Track>> tracks;

    bool isEmpty() const { return tracks.empty(); }
};

KeyClip copyKeys(const Scene& scene, std::span<const KeyRef> keys);
/// A clip from one node goes onto each of `nodes`. Without those, or from several nodes, keys go where they came from.
Result<KeysEdited> pasteKeys(const Scene& scene, const KeyClip& clip, double time, std::span<const NodeId> nodes = {});

/// The time of the nearest key or push after or before `time`, among all nodes if none is given.
std::optional<double> adjacentKeyTime(const Scene& scene, std::span<const NodeId> nodes, double time, bool forwards);

} // namespace orrery
