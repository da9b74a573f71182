#pragma once

#include "engine/physics/dynamics/contact_finder.h"
#include "engine/physics/dynamics/world_state.h"

namespace orrery::rigid {

/// Copies a group out of its world, as the movers, couples and ties of a step. It keeps its list between calls.
class GroupLoader {
public:
    /// The group's own bodies are the first movers, in order.
    void load(const WorldState& state, std::span<Pair> pairs, const Group& group, Outcomes& outcomes, Arena& arena,
              std::vector<Couple>& couples);

private:
    void listOthers(const WorldState& state, std::span<const Pair> pairs, const Group& group);

    std::vector<Index> others_; // The bodies that it meets or is joined to, which are not dynamic.
};

} // namespace orrery::rigid
