#pragma once

#include "engine/scene/scene.h"

namespace orrery {

struct SceneDiff {
    std::vector<NodeId> added;
    std::vector<NodeId> removed;
    std::vector<NodeId> changed;
    std::vector<MaterialId> materials; // Added, removed or changed.
    bool rootsChanged = false;
    bool settingsChanged = false;
    Impact impact;

    bool isEmpty() const {
        return added.empty() && removed.empty() && changed.empty() && materials.empty() && !rootsChanged &&
               !settingsChanged;
    }
};

/// Skips the structure that the scenes share.
SceneDiff diff(const Scene& before, const Scene& after);

} // namespace orrery
