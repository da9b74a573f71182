#include "engine/scene/clips.h"

#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/clip.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

constexpr std::size_t mostUnrolledKeys = 100'000;
/// How long the jump from the end of one pass to the start of the next takes.
constexpr double seam = 10 * keyTimeTolerance;

const Channel* findAt(const Node& clip, const std::pair<NodeId, std::size_t>& place) {
    const auto found = std::ranges::lower_bound(clip.channels, place, {}, placeOf);
    return found != clip.channels.end() && placeOf(*found) == place ? &*found : nullptr;
}

void steepen(Key& key, double factor) {
    for (std::optional<Vec4>* tangent : {&key.inTangent, &key.outTangent})
        if (*tangent)
            **tangent *= factor;
}

} // namespace

double clipLength(const Node& clip) {
    double last = 0;
    for (const Channel& channel : clip.channels)
        if (!channel.track.keys.empty())
            last = std::max(last, channel.track.keys.back().time);
    return last;
}

ClipTiming ClipTiming::of(const Node& clip) {
    const double rate = clip.get(attr::clipSpeed);
    return {clip.get(attr::clipOffset), rate, clipLength(clip) / rate, clip.get(attr::clipLoops)};
}

Key ClipTiming::played(Key key) const {
    key.time = offset + key.time / speed;
    steepen(key, speed);
    return key;
}

Key ClipTiming::stored(Key key) const {
    key.time = (key.time - offset) * speed;
    steepen(key, 1 / speed);
    return key;
}

const Channel* findChannel(const Node& clip, NodeId target, const AttributeInfo& attribute) {
    return findAt(clip, {target, attribute.row});
}

bool areRivals(const Node& clip, const Node& other) {
    return std::ranges::any_of(clip.channels, [&](const Channel& channel) { return findAt(other, placeOf(channel)); });
}

std::vector<NodeId> clipsUnder(const Scene& scene, NodeId parent) {
    std::vector<NodeId> clips;
    for (const NodeId clip : scene.clips())
        if (std::ranges::binary_search(scene.parentsOf(clip), parent))
            clips.push_back(clip);
    return clips;
}

Track unrolled(const Track& track, double until) {
    Track result{track.attribute, track.keys};
    const auto [start, length] = track.loop;
    if (length <= seam || track.keys.size() < 2)
        return result;
    for (int pass = 1; start + pass * length < until && result.keys.size() < mostUnrolledKeys; ++pass) {
        const double begins = start + pass * length;
        result.keys.edit().back().ease = {Ease::Curve::Step};
        if (track.keys.front().time > start + seam)
            result.keys.edit().push_back({begins + seam, track.keys.front().value, {Ease::Curve::Step}});
        for (Key key : track.keys) {
            if (key.time < start)
                continue;
            key.time = std::max(key.time + pass * length, result.keys.back().time + seam);
            result.keys.edit().push_back(std::move(key));
        }
    }
    return result;
}

double animationEnd(const Scene& scene) {
    double last = 0;
    scene.nodes().forEach([&](const Node& node) {
        for (const Track& track : node.tracks)
            last = std::max(last, track.keys.back().time);
        last = std::max(last, node.get(attr::captureLength));
        if (node.type == NodeType::Clip)
            last = std::max(last, ClipTiming::of(node).end());
    });
    return last;
}

} // namespace orrery
