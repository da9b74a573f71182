#pragma once

#include "engine/scene/paths.h"
#include "engine/simulation/world_spec.h"
#include "engine/timeline/timeline.h"

namespace orrery {

struct WorldPlan {
    WorldId id;
    std::size_t root = noIndex;       // The occurrence of its physics root; none for a default world.
    std::vector<std::size_t> bodies;  // The occurrence of each body of the spec.
    std::vector<std::size_t> joints;  // And of each joint.
    std::vector<std::size_t> members; // And of each node that its scripts can see.
    std::shared_ptr<const WorldSpec> spec;
    Digest key; // Of the spec.
};

/// Something about a node that keeps physics from doing what it seems to ask for.
struct Flaw {
    enum class Kind : std::uint8_t { Setup, JointAcrossWorlds };

    std::size_t occurrence = 0;
    Kind kind = Kind::Setup;
    std::string text; // It follows the node's path.
};

/// A scene taken apart into its worlds. Making one simulates nothing.
struct Plan {
    std::shared_ptr<const Timeline> timeline;
    std::vector<WorldPlan> worlds;   // `default`, one for each occurrence of a physics root, and `default2d`.
    std::vector<std::size_t> bodyOf; // By occurrence: its number among the bodies of its world, or `noIndex`.
    std::vector<Flaw> flaws;
    Warnings warnings; // The flaws with their paths, and what concerns no node.

    std::size_t worldOf(std::size_t occurrence) const;
};

/// The index of the world of a root, or for `noIndex` that of a default world.
template <class Worlds>
std::size_t worldWithRoot(const Worlds& worlds, std::size_t root, bool isFlat) {
    if (root == noIndex)
        return isFlat ? worlds.size() - 1 : 0;
    const auto world = std::ranges::lower_bound(worlds.begin() + 1, worlds.end(), root, {}, &WorldPlan::root);
    return static_cast<std::size_t>(world - worlds.begin());
}

/// Without `behaviours`, scripts do not run. The timeline of a similar scene makes it quicker, and changes nothing.
Plan planWorlds(const Scene& scene, const Backends& backends, BehaviourFactory behaviours = nullptr,
                const Timeline* earlier = nullptr);

} // namespace orrery
