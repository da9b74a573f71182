#pragma once

#include "engine/plan/world_registry.h"
#include "engine/world/world_def.h"

namespace orrery {

namespace captured {
struct Casting;
}

struct WorldPlan {
    WorldId id;
    std::size_t root = noIndex;       // The occurrence of its physics root; none for a default world.
    std::vector<std::size_t> bodies;  // The occurrence of each body of the def.
    std::vector<std::size_t> joints;  // And of each joint.
    std::vector<std::size_t> members; // And of each node that its scripts can see.
    std::shared_ptr<const WorldDef> def;
    Digest key;                                       // Of the def, and of this.
    std::shared_ptr<const captured::Casting> casting; // Null unless it is captured.

    /// `noIndex` if its scripts cannot see the occurrence.
    std::size_t memberAt(std::size_t occurrence) const;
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
    WorldRegistry registry;
    std::vector<WorldPlan> worlds;   // By the registry's numbers.
    std::vector<std::size_t> bodyOf; // By occurrence: its number among the bodies of its world, or `noIndex`.
    std::vector<Flaw> flaws;
    Warnings warnings; // The flaws with their paths, and what concerns no node.
};

/// Without `behaviours`, scripts do not run. The timeline of a similar scene makes it quicker, and changes nothing.
Plan planWorlds(const Scene& scene, const Backends& backends, BehaviourFactory behaviours = nullptr,
                const Timeline* earlier = nullptr);

} // namespace orrery
