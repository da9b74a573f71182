#pragma once

#include "engine/simulation/world_spec.h"
#include "engine/timeline/timeline.h"

namespace orrery {

struct WorldPlan {
    std::size_t root = noIndex;      // The occurrence of its physics root; none for the default world.
    std::vector<std::size_t> bodies; // The occurrence of each body of the spec.
    std::shared_ptr<const WorldSpec> spec;
    Digest key; // Of the spec.
};

/// A scene taken apart into its worlds. Making one simulates nothing.
struct Plan {
    std::shared_ptr<const Timeline> timeline;
    std::vector<WorldPlan> worlds; // The default world first, then one for each occurrence of a physics root.
    Warnings warnings;
};

Plan planWorlds(const Scene& scene, const Backends& backends);

} // namespace orrery
