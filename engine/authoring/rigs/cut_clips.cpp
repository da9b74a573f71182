#include "engine/authoring/rigs/cut_clips.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/clips.h"

#include <algorithm>

namespace orrery::ragdoll {
namespace {

/// Bodies are let go at the next step, with the velocities of the last, so the clip must last that long.
constexpr double overrun = 0.05;
constexpr double samplesPerSecond = 60;
constexpr double mostSamples = 20'000;

std::string nameOfCut(const Node& clip) {
    return clip.name + " until limp";
}

bool isPlaying(const Node* clip) {
    return clip && clip->get(attr::clipPlays);
}

/// In the timeline's time, from 0 to `end`.
Track passesOf(const Track& channel, const ClipTiming& timing, double end) {
    Track played{channel.attribute, {}, noNode, timing.loops ? Loop{timing.offset, timing.length} : Loop{}};
    for (const Key& key : channel.keys)
        played.keys.edit().push_back(timing.played(key));
    const Track passes = unrolled(played, end);
    const auto isStraight = [](const Key& key) {
        return key.ease.curve == Ease::Curve::Linear || key.ease.curve == Ease::Curve::Step;
    };

    Track result{channel.attribute};
    result.put({0, evaluate(played, 0)});
    if (std::ranges::all_of(passes.keys, isStraight)) {
        for (const Key& key : passes.keys) {
            if (key.time <= keyTimeTolerance)
                result.keys.edit().front().ease = key.ease;
            else if (key.time < end)
                result.put(key);
        }
    } else { // A curve changes its shape if it loses the keys at its ends.
        const double rate = std::min(samplesPerSecond, mostSamples / end);
        for (int sample = 1; sample / rate < std::min(end, passes.keys.back().time); ++sample)
            result.put({sample / rate, evaluate(played, sample / rate)});
    }
    if (const double last = std::min(end, passes.keys.back().time); last > result.keys.back().time)
        result.put({last, evaluate(played, last)});
    return result;
}

/// Many models key a scale that never changes, and a collider below such keys is made anew at every step.
bool isIdleScale(const Node& target, const Track& track) {
    if (track.attribute != &attr::scale)
        return false;
    const Vec3 scale = target.get(attr::scale);
    return std::ranges::all_of(
        track.keys, [&](const Key& key) { return distance(valueAs<Vec3>(key.value), scale) <= 1e-4 * length(scale); });
}

} // namespace

CutClips::CutClips(const Occurrences& occurrences, const Figure& figure) {
    const Scene& scene = occurrences.scene();
    for (std::size_t index = 0; index < occurrences.size(); ++index)
        if (figure.includes(occurrences, index))
            nodes_.insert(occurrences[index].node->id);
    for (const NodeId id : scene.clips()) {
        const Node& clip = scene.node(id);
        if (std::ranges::none_of(clip.channels,
                                 [&](const Channel& channel) { return nodes_.contains(channel.target); }))
            continue;
        Pair& pair = pairs_.emplace_back(Pair{&clip});
        if (!scene.parentsOf(id).empty())
            pair.parent = scene.parentsOf(id).front();
        const std::span<const NodeId> siblings = pair.parent ? scene.node(*pair.parent).children : scene.roots();
        const auto next = std::ranges::find(siblings, id) + 1;
        if (next != siblings.end() && scene.node(*next).type == NodeType::Clip &&
            scene.node(*next).name == nameOfCut(clip))
            pair.cut = &scene.node(*next);
    }
    for (const Pair& pair : std::vector(pairs_))
        std::erase_if(pairs_, [&](const Pair& other) { return other.whole == pair.cut; });
}

bool CutClips::areSwitched() const {
    return std::ranges::any_of(
        pairs_, [](const Pair& pair) { return isPlaying(pair.whole) || (pair.cut && !isPlaying(pair.cut)); });
}

void CutClips::resume(SceneBuilder& draft) const {
    for (const Pair& pair : pairs_) {
        if (isPlaying(pair.cut)) {
            draft.edit(pair.cut->id).set(attr::clipPlays, false);
            draft.edit(pair.whole->id).set(attr::clipPlays, true);
        }
    }
}

void CutClips::cut(SceneBuilder& draft, double time, double until) const {
    for (const auto& [whole, earlier, parent] : pairs_) {
        if (!isPlaying(whole) && !isPlaying(earlier))
            continue;
        const ClipTiming timing = ClipTiming::of(*whole);
        std::vector<Channel> channels;
        for (const auto& [target, track] : whole->channels) {
            const bool isOwn = nodes_.contains(target);
            // Another figure in the same clip may have gone limp already.
            const Channel* kept =
                !isOwn && isPlaying(earlier) ? findChannel(*earlier, target, *track.attribute) : nullptr;
            const double end = !isOwn ? std::max(until, timing.end()) : time > 0 ? time + overrun : 0;
            if (!isIdleScale(*draft.find(target), track))
                channels.push_back(kept ? *kept : Channel{target, passesOf(track, timing, end)});
        }
        const NodeId id = earlier ? earlier->id : draft.add(Node(nameOfCut(*whole), NodeType::Clip), parent);
        std::vector<NodeId>& siblings = draft.childrenOf(parent);
        std::erase(siblings, id);
        siblings.insert(std::ranges::find(siblings, whole->id) + 1, id);
        draft.edit(whole->id).set(attr::clipPlays, false);
        Node& clip = draft.edit(id);
        clip.attributes = {};
        clip.set(attr::clipPlays, true);
        clip.channels = std::move(channels);
    }
}

void CutClips::removeCuts(SceneBuilder& draft) const {
    resume(draft);
    for (const Pair& pair : pairs_) {
        if (pair.cut) {
            std::erase(draft.childrenOf(pair.parent), pair.cut->id);
            draft.erase(pair.cut->id);
        }
    }
}

} // namespace orrery::ragdoll
