#pragma once

#include "engine/scene/scene.h"

/// A clip keeps its keys in channels, in its own time. While it plays, they are also tracks of their targets.
namespace orrery {

/// The time of the clip's last key, in its own time.
double clipLength(const Node& clip);

/// Where a clip lies on the timeline.
struct ClipTiming {
    double offset = 0;
    double speed = 1;
    double length = 0; // Of one pass, in the timeline's seconds.
    bool loops = false;

    static ClipTiming of(const Node& clip);
    double end() const { return offset + length; }
    /// From the clip's time to the timeline's, and back.
    Key played(Key key) const;
    Key stored(Key key) const;
    bool operator==(const ClipTiming&) const = default;
};

/// The order of a clip's channels in a scene.
inline std::pair<NodeId, std::size_t> placeOf(const Channel& channel) {
    return {channel.target, channel.track.attribute->row};
}

/// These two need channels that are in order. Null if there is none.
const Channel* findChannel(const Node& clip, NodeId target, const AttributeInfo& attribute);
/// Whether they animate any of the same attributes.
bool areRivals(const Node& clip, const Node& other);

/// The clips that are children of the node.
std::vector<NodeId> clipsUnder(const Scene& scene, NodeId parent);

/// A track that belongs to no clip and does not loop, but has the same values up to `until`.
Track unrolled(const Track& track, double until);

/// When the last key of the scene has passed, counting one pass of every clip, whether it plays or not.
double animationEnd(const Scene& scene);

} // namespace orrery
