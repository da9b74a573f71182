#include "engine/authoring/animation/keys.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/values.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

std::vector<KeyRef> inOrder(std::vector<KeyRef> keys) {
    std::ranges::sort(keys, std::less<>());
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
}

/// In order, each once, and with the exact times that the scene has.
Result<std::vector<KeyRef>> existingKeys(const Scene& scene, std::span<const KeyRef> keys) {
    if (keys.empty())
        return fail("no keys are selected");
    std::vector<KeyRef> exact;
    for (const KeyRef& ref : keys) {
        const Key* key = findKey(scene, ref);
        if (!key)
            return fail("there is no such key at {} s", formatNumber(ref.time));
        exact.push_back({ref.node, ref.attribute, key->time});
    }
    return inOrder(std::move(exact));
}

Result<KeysEdited> finishKeys(SceneBuilder& draft, std::vector<KeyRef> selection) {
    auto scene = draft.freeze();
    ORRERY_TRY(scene);
    for (KeyRef& ref : selection)
        if (const Key* key = findKey(*scene, ref))
            ref.time = key->time;
    return KeysEdited{*std::move(scene), inOrder(std::move(selection))};
}

Status checkTime(double time) {
    if (!(std::abs(time) <= Range{}.max))
        return fail("a key needs a finite time");
    return {};
}

/// A sum of frame times misses its frame by a rounding error, which would show a step key one frame late.
double onFrameIfClose(const Scene& scene, double time) {
    const double fps = scene.settings().get(attr::fps);
    const double frameTime = std::round(time * fps) / fps + 0.0;
    return std::abs(frameTime - time) < 1e-9 ? frameTime : time;
}

bool canKey(const Node& node, const AttributeInfo& attribute) {
    return attribute.animatable && attribute.owners.contains(node.owner());
}

Track& trackOf(SceneBuilder& draft, const KeyRef& ref) {
    return draft.edit(ref.node).editTrack(*ref.attribute);
}

/// `ref` comes from `existingKeys`.
std::vector<Key>::iterator placeOf(SceneBuilder& draft, const KeyRef& ref) {
    return std::ranges::lower_bound(trackOf(draft, ref).keys.edit(), ref.time, {}, &Key::time);
}

Key take(SceneBuilder& draft, const KeyRef& ref) {
    const auto place = placeOf(draft, ref);
    Key key = std::move(*place);
    trackOf(draft, ref).keys.edit().erase(place);
    return key;
}

} // namespace

const Key* findKey(const Scene& scene, const KeyRef& key) {
    const Node* node = scene.find(key.node);
    const Track* track = node && key.attribute ? node->track(*key.attribute) : nullptr;
    return track ? track->keyAt(key.time) : nullptr;
}

Result<KeysEdited> insertKeys(const Scene& scene, std::span<const NodeId> nodes,
                              std::span<const AttributeInfo* const> attributes, double time) {
    if (nodes.empty() || attributes.empty())
        return fail("nothing is selected");
    ORRERY_TRY(checkNodes(scene, nodes));
    ORRERY_TRY(checkTime(time));
    SceneBuilder draft(scene);
    std::vector<KeyRef> selection;
    for (const NodeId id : nodes) {
        for (const AttributeInfo* attribute : attributes) {
            if (!canKey(scene.node(id), *attribute))
                continue;
            selection.push_back({id, attribute, time});
            if (!findKey(scene, selection.back()))
                putKey(draft.edit(id), *attribute, time, valueAt(scene.node(id), *attribute, time));
        }
    }
    if (selection.empty())
        return fail("{} cannot be keyed on {}", attributes.front()->name, quotedName(scene, nodes.front()));
    return finishKeys(draft, std::move(selection));
}

Result<KeysEdited> toggleKey(const Scene& scene, std::span<const NodeId> nodes, const AttributeInfo& attribute,
                             double time) {
    ORRERY_TRY(checkNodes(scene, nodes));
    std::vector<KeyRef> keys;
    for (const NodeId id : nodes)
        if (canKey(scene.node(id), attribute))
            keys.push_back({id, &attribute, time});
    if (existingKeys(scene, keys))
        return removeKeys(scene, keys);
    return insertKeys(scene, nodes, std::array{&attribute}, time);
}

Result<KeysEdited> removeKeys(const Scene& scene, std::span<const KeyRef> keys) {
    const auto refs = existingKeys(scene, keys);
    ORRERY_TRY(refs);
    SceneBuilder draft(scene);
    for (const KeyRef& ref : *refs) {
        Key key = take(draft, ref);
        if (trackOf(draft, ref).keys.empty())
            draft.edit(ref.node).set(*ref.attribute, std::move(key.value));
    }
    return finishKeys(draft, {});
}

Result<KeysEdited> moveKeys(const Scene& scene, std::span<const KeyRef> keys, double seconds) {
    auto refs = existingKeys(scene, keys);
    ORRERY_TRY(refs);
    ORRERY_TRY(checkTime(seconds));
    const double earliest = std::ranges::min(*refs, {}, &KeyRef::time).time;
    seconds = std::max(seconds, -std::max(earliest, 0.0));
    SceneBuilder draft(scene);
    // All leave before any lands, so that they do not replace each other.
    std::vector<Key> moving;
    for (const KeyRef& ref : *refs)
        moving.push_back(take(draft, ref));
    for (std::size_t index = 0; index < moving.size(); ++index) {
        KeyRef& ref = (*refs)[index];
        ref.time = moving[index].time = onFrameIfClose(scene, ref.time + seconds);
        trackOf(draft, ref).put(std::move(moving[index]));
    }
    return finishKeys(draft, *std::move(refs));
}

Result<KeysEdited> setEase(const Scene& scene, std::span<const KeyRef> keys, Ease ease) {
    const auto refs = existingKeys(scene, keys);
    ORRERY_TRY(refs);
    SceneBuilder draft(scene);
    for (const KeyRef& ref : *refs)
        placeOf(draft, ref)->ease = ease;
    return finishKeys(draft, *refs);
}

Result<KeysEdited> setTangents(const Scene& scene, const KeyRef& key, const std::optional<Vec4>& in,
                               const std::optional<Vec4>& out) {
    const auto refs = existingKeys(scene, {&key, 1});
    ORRERY_TRY(refs);
    if (key.attribute->type == ValueType::Flag || key.attribute->type == ValueType::Choice)
        return fail("{} jumps from key to key, so it has no tangents", key.attribute->name);
    SceneBuilder draft(scene);
    const auto place = placeOf(draft, refs->front());
    if (in && in != place->inTangent && place != trackOf(draft, key).keys.edit().begin())
        std::prev(place)->ease = {Ease::Curve::Spline};
    if (out && out != place->outTangent)
        place->ease = {Ease::Curve::Spline};
    place->inTangent = in;
    place->outTangent = out;
    return finishKeys(draft, *refs);
}

KeyClip copyKeys(const Scene& scene, std::span<const KeyRef> keys) {
    std::vector<KeyRef> present(keys.begin(), keys.end());
    std::erase_if(present, [&](const KeyRef& ref) { return !findKey(scene, ref); });
    const auto refs = existingKeys(scene, present);
    if (!refs)
        return {};
    const double earliest = std::ranges::min(*refs, {}, &KeyRef::time).time;
    KeyClip clip;
    for (const KeyRef& ref : *refs) {
        std::vector<Track>& tracks = clip.tracks[ref.node];
        if (tracks.empty() || tracks.back().attribute != ref.attribute)
            tracks.push_back({ref.attribute});
        tracks.back().keys.edit().emplace_back(*findKey(scene, ref)).time -= earliest;
    }
    return clip;
}

Result<KeysEdited> pasteKeys(const Scene& scene, const KeyClip& clip, double time, std::span<const NodeId> nodes) {
    if (clip.isEmpty())
        return fail("no keys have been copied");
    ORRERY_TRY(checkNodes(scene, nodes));
    ORRERY_TRY(checkTime(time));
    SceneBuilder draft(scene);
    std::vector<KeyRef> selection;
    const auto paste = [&](const Track& track, NodeId id) {
        for (Key key : track.keys) {
            key.time = onFrameIfClose(scene, time + key.time);
            selection.push_back({id, track.attribute, key.time});
            trackOf(draft, selection.back()).put(std::move(key));
        }
    };
    for (const auto& [source, tracks] : clip.tracks)
        for (const NodeId id : clip.tracks.size() == 1 && !nodes.empty() ? nodes : std::span(&source, 1))
            for (const Track& track : tracks)
                if (const Node* node = scene.find(id); node && canKey(*node, *track.attribute))
                    paste(track, id);
    if (selection.empty())
        return fail("there is no node with the attributes of the copied keys to paste them onto");
    return finishKeys(draft, std::move(selection));
}

std::optional<double> adjacentKeyTime(const Scene& scene, std::span<const NodeId> nodes, double time, bool forwards) {
    const double direction = forwards ? 1 : -1;
    std::optional<double> nearest;
    const auto considerTime = [&](double other) {
        if ((other - time) * direction > keyTimeTolerance && (!nearest || (other - *nearest) * direction < 0))
            nearest = other;
    };
    const auto consider = [&](const Node& node) {
        if (node.type == NodeType::Push)
            considerTime(node.get(attr::pushTime));
        for (const Track& track : node.tracks) {
            const double passed = time - track.folded(time);
            for (const Key& key : track.keys)
                for (const double repeat : {passed - track.loop.length, passed, passed + track.loop.length})
                    if (repeat > -keyTimeTolerance)
                        considerTime(key.time + repeat);
        }
    };
    if (nodes.empty())
        scene.nodes().forEach(consider);
    for (const NodeId id : nodes)
        if (const Node* node = scene.find(id))
            consider(*node);
    return nearest;
}

} // namespace orrery
