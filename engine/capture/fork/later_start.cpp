#include "engine/capture/fork/later_start.h"

#include "engine/capture/nodes/draft.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/node.h"
#include "engine/timeline/evaluate.h"

namespace orrery::captured {
namespace {

std::vector<Key> keysFrom(const Track& track, const LaterStart& start) {
    constexpr double instant = 1e-6;
    const auto next = std::ranges::upper_bound(track.keys, start.time + instant, {}, &Key::time);
    std::vector<Key> keys;
    if (next != track.keys.begin()) {
        Key& first = keys.emplace_back(*std::prev(next));
        if (first.time < start.time - instant)
            first.value = evaluate(track, start.time);
    }
    keys.insert(keys.end(), next, track.keys.end());
    for (Key& key : keys)
        key.time = key.time > start.time + instant ? start.timeFor(key.time) : 0;
    return keys;
}

} // namespace

double LaterStart::timeFor(double earlier) const {
    const double steps = (earlier - time) * rate;
    return std::abs(steps - std::round(steps)) < 1e-6 ? std::round(steps) / rate : earlier - time;
}

bool LaterStart::applyTo(Node& node) const {
    for (const Track& track : std::vector(node.tracks)) {
        if (track.clip != noNode)
            continue;
        std::vector<Key> keys = keysFrom(track, *this);
        if (std::ranges::all_of(keys, [&](const Key& key) { return key.value == keys.front().value; }))
            node.setUnkeyed(*track.attribute, keys.front().value);
        else
            node.editTrack(*track.attribute).keys = std::move(keys);
    }
    if (node.type == NodeType::Clip)
        setWithin(node, attr::clipOffset, node.get(attr::clipOffset) - time);
    if (node.type == NodeType::Push && timeFor(node.get(attr::pushTime)) < 0)
        return false;
    for (const Attribute<double>* when : {&attr::spawn, &attr::despawn, &attr::pushTime})
        if (node.attributes.isSet(*when))
            setWithin(node, *when, timeFor(node.get(*when)));
    return node.get(attr::despawn) > 0;
}

} // namespace orrery::captured
