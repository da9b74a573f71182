#pragma once

#include "engine/physics/world.h"

namespace orrery {

struct Backend {
    std::string name;
    WorldFactory create;
};

struct Backends {
    std::vector<Backend> native; // Those found in this build, best first.
    Backend lastResort;

    static Backends discover();

    /// The first that exists of: the root's own choice, the scene's, a native backend, the last resort.
    /// An empty name is no choice; an unknown one adds a warning.
    const Backend& choose(std::string_view explicitName, std::string_view projectName, Warnings& warnings) const;
    std::vector<std::string> names() const;
};

} // namespace orrery
