#pragma once

#include "engine/playback/queries/query.h"

/// A node of type `probe` makes a query from its place at every moment.
namespace orrery {

/// What a probe asks at one moment, in scene space.
struct ProbeQuery {
    Query query;
    std::size_t world = noIndex; // `noIndex` for all.
    bool turns = true;           // With the node that carries it.
};

/// These two keep a query's direction, reach and end in agreement, so that it can change its kind.
void aimAlong(Query& query, const Vec3& direction, double reach);
void aimAt(Query& query, const Vec3& end);

/// Their occurrences in order, without those that `only_path` rules out.
std::vector<std::size_t> pinnedProbes(const Timeline& timeline);
ProbeQuery queryOfProbe(const Moment& moment, std::size_t probe);
/// The occurrence that a probe is attached to: its parent, unless that is a physics root. Otherwise `noIndex`.
std::size_t carrierOf(const Occurrences& occurrences, std::size_t probe);

enum class ProbeOutcome : std::uint8_t {
    Absent, // The node does not exist then.
    Hit,
    Miss,
    Failed // The query makes no sense, or its world has stopped.
};

ProbeOutcome outcomeOfProbe(const Moment& moment, std::size_t probe);

} // namespace orrery
