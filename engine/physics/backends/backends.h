#pragma once

#include "engine/core/result.h"
#include "engine/physics/backend.h"

#include <map>

namespace orrery {

struct Backends {
    std::vector<Backend> native; // Those found in this build, best first.
    Backend lastResort;          // For worlds of either kind.
    /// By the path of a root, whose world is then built so whatever backend it names.
    std::map<Path, WorldFactory> factories;

    static Backends discover();

    /// The first that exists of: the root's own choice, the scene's, a native backend, the last resort.
    /// An empty name is no choice; an unknown one adds a warning, as does a root's choice of the wrong kind.
    const Backend& choose(std::string_view explicitName, std::string_view projectName, Warnings& warnings,
                          bool isFlat = false) const;
    std::vector<std::string> names(bool isFlat = false) const;
};

} // namespace orrery
