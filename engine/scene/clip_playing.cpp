#include "engine/scene/clip_playing.h"

#include "engine/scene/attributes/clip.h"
#include "engine/scene/clips.h"
#include "engine/scene/hierarchy/graph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace orrery {
namespace {

bool isClip(const Node* node) {
    return node && node->type == NodeType::Clip;
}

bool plays(const Node* node) {
    return isClip(node) && node->get(attr::clipPlays);
}

bool isPlayed(const Track& track) {
    return track.clip != noNode;
}

Track playedTrack(const Track& channel, NodeId clip, const ClipTiming& timing) {
    Track track{channel.attribute, {}, clip, timing.loops ? Loop{timing.offset, timing.length} : Loop{}};
    track.keys.edit().reserve(channel.keys.size());
    for (const Key& original : channel.keys) {
        Key key = timing.played(original);
        if (!track.keys.empty()) // Rounding must not put two keys at one time.
            key.time = std::max(key.time, std::nextafter(track.keys.back().time, infinity));
        track.keys.edit().push_back(std::move(key));
    }
    return track;
}

/// The channel for which `played` would be `edited`. Keys that stayed keep their times to the last bit.
std::vector<Key> storedKeys(const Track& edited, const Track& played, const Track& channel, const ClipTiming& timing) {
    std::vector<Key> keys;
    for (const Key& key : edited.keys) {
        keys.push_back(timing.stored(key));
        const auto old = std::ranges::lower_bound(played.keys, key.time, {}, &Key::time);
        if (old == played.keys.end() || old->time != key.time)
            continue;
        const Key& original = channel.keys[static_cast<std::size_t>(old - played.keys.begin())];
        if (*old == key)
            keys.back() = original;
        else
            keys.back().time = original.time;
    }
    return keys;
}

class ClipPlayer {
public:
    ClipPlayer(SceneBuilder& draft, const Scene& base)
        : draft_(draft), base_(base), clips_(base.clips().begin(), base.clips().end()) {}

    Result<SharedArray<NodeId>> play(std::span<const NodeId> touched) {
        for (const NodeId id : touched)
            ORRERY_TRY(takeIn(id));
        for (const NodeId id : touched)
            if (const Node* node = draft_.find(id))
                followTracks(*node);
        switchOffRivals();
        for (const NodeId id : changedClips_)
            markTargets(base_.find(id), draft_.find(id));
        ORRERY_TRY(renewTracks());
        return SharedArray<NodeId>(std::move(clips_));
    }

private:
    Status takeIn(NodeId id) {
        const Node* node = draft_.find(id);
        if (node && !isClip(node) && !node->channels.empty())
            return fail("{}: only a clip can have channels", describe(*node));
        const bool wasClip = isClip(base_.find(id));
        if (!isClip(node) && !wasClip)
            return {};
        changedClips_.insert(id);
        if (!isClip(node)) {
            std::erase(clips_, id);
            return {};
        }
        if (!wasClip)
            clips_.insert(std::ranges::lower_bound(clips_, id), id);
        if (const Status checked = normaliseChannels(draft_.edit(id).channels); !checked)
            return fail("{}: {}", describe(*node), checked.error().message);
        return {};
    }

    Status normaliseChannels(std::vector<Channel>& channels) const {
        std::erase_if(channels, [&](const Channel& channel) {
            return channel.track.keys.empty() || !draft_.find(channel.target);
        });
        for (auto& [target, track] : channels) {
            track.clip = noNode;
            track.loop = {};
            if (const Status checked = normalise(track, draft_.find(target)->owner()); !checked)
                return fail("its channel for {}: {}", describe(*draft_.find(target)), checked.error().message);
        }
        std::ranges::sort(channels, {}, placeOf);
        if (const auto twin = std::ranges::adjacent_find(channels, {}, placeOf); twin != channels.end())
            return fail("it has two channels for {} of {}", twin->track.attribute->name,
                        describe(*draft_.find(twin->target)));
        return {};
    }

    void followTracks(const Node& node) {
        const Node* old = base_.find(node.id);
        const bool isDerived = std::ranges::any_of(
            node.tracks, [](const Track& track) { return isPlayed(track) || track.loop != Loop{}; });
        if ((!isDerived && base_.clips().empty()) || (old && old->tracks == node.tracks))
            return;
        if (isDerived)
            stale_.try_emplace(node.id);
        if (!old)
            return;
        for (const Track& before : old->tracks) {
            const Track* now = node.track(*before.attribute);
            if (!now) // A clip may have been waiting behind it.
                stale_.try_emplace(node.id);
            if (isPlayed(before) && (!now || (now->clip == before.clip && now->keys != before.keys)))
                writeBack(node.id, before, now);
        }
    }

    /// Unless the channel has been changed as well.
    void writeBack(NodeId target, const Track& played, const Track* edited) {
        const Node& oldClip = base_.node(played.clip);
        const Channel* original = findChannel(oldClip, target, *played.attribute);
        const Node* clip = draft_.find(played.clip);
        const Channel* current = clip ? findChannel(*clip, target, *played.attribute) : nullptr;
        if (!current || *current != *original)
            return;
        const auto index = current - clip->channels.data();
        std::vector<Channel>& channels = draft_.edit(played.clip).channels;
        if (edited)
            (channels.begin() + index)->track.keys =
                storedKeys(*edited, played, original->track, ClipTiming::of(oldClip));
        else
            channels.erase(channels.begin() + index);
        changedClips_.insert(played.clip);
    }

    /// A new clip switches nothing, so that reading a file changes nothing in it.
    void switchOffRivals() {
        for (const NodeId id : std::vector(changedClips_.begin(), changedClips_.end())) {
            if (!plays(draft_.find(id)) || !base_.find(id) || plays(base_.find(id)))
                continue;
            for (const NodeId other : clips_) {
                if (other == id || !plays(draft_.find(other)) || !areRivals(*draft_.find(id), *draft_.find(other)))
                    continue;
                draft_.edit(other).set(attr::clipPlays, false);
                changedClips_.insert(other);
            }
        }
    }

    void markTargets(const Node* before, const Node* after) {
        if (plays(before) && plays(after) && ClipTiming::of(*before) == ClipTiming::of(*after) &&
            before->channels == after->channels)
            return;
        for (const Node* clip : {before, after})
            if (plays(clip))
                for (const Channel& channel : clip->channels)
                    if (draft_.find(channel.target))
                        stale_.try_emplace(channel.target);
    }

    /// A node's own track comes first, and then the clip with the lowest ID.
    Status renewTracks() {
        if (stale_.empty())
            return {};
        for (auto& [id, wanted] : stale_)
            for (const Track& track : draft_.find(id)->tracks)
                if (!isPlayed(track))
                    wanted.editTrack(*track.attribute).keys = track.keys;
        for (const NodeId id : clips_)
            if (plays(draft_.find(id)))
                ORRERY_TRY(addPlayedTracks(*draft_.find(id)));
        for (auto& [id, wanted] : stale_)
            if (wanted.tracks != draft_.find(id)->tracks)
                draft_.edit(id).tracks = std::move(wanted.tracks);
        return {};
    }

    Status addPlayedTracks(const Node& clip) {
        const ClipTiming timing = ClipTiming::of(clip);
        for (const auto& [target, channel] : clip.channels) {
            const auto wanted = stale_.find(target);
            if (wanted == stale_.end() || wanted->second.track(*channel.attribute))
                continue;
            Track& track = wanted->second.editTrack(*channel.attribute) = playedTrack(channel, clip.id, timing);
            if (const Status checked = normalise(track, draft_.find(target)->owner()); !checked)
                return fail("{} cannot play like this: {}", describe(clip), checked.error().message);
        }
        return {};
    }

    SceneBuilder& draft_;
    const Scene& base_;
    std::vector<NodeId> clips_;
    std::set<NodeId> changedClips_;
    std::map<NodeId, Node> stale_; // By target, a holder of the tracks that it should have.
};

} // namespace

Result<SharedArray<NodeId>> playClips(SceneBuilder& draft, const Scene& base, std::span<const NodeId> touched) {
    return ClipPlayer(draft, base).play(touched);
}

} // namespace orrery
