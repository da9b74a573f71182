#pragma once

#include "engine/scene/scene.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace orrery {

/// Which nodes and materials of a scene stand for those of a new import of one of its models.
struct SourceMatch {
    /// One node for each `source.key` of the model. Copies of those are the user's.
    std::unordered_set<NodeId> members;
    std::map<std::string, MaterialId> materialsByKey;
    /// These two are by the ID in the new import.
    std::unordered_map<NodeId, NodeId> nodes;
    std::map<MaterialId, MaterialId> materials;

    static SourceMatch of(const Scene& scene, NodeId top, const Scene& fresh);
};

/// The nodes at and below the top, but not those of other imported models that were put inside.
std::vector<NodeId> partsOfModel(const Scene& scene, NodeId top);

} // namespace orrery
