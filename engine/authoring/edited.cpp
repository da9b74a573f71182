#include "engine/authoring/edited.h"

#include "engine/scene/hierarchy/paths.h"

#include <set>
#include <unordered_set>

namespace orrery {

std::vector<Path> topmost(std::vector<Path> paths) {
    std::set<Path> tops;
    // In sorted order a path's descendants come straight after it.
    for (const Path& path : std::set<Path>(paths.begin(), paths.end()))
        if (tops.empty() || !startsWith(path, *tops.rbegin()))
            tops.insert(tops.end(), path);
    std::erase_if(paths, [&](const Path& path) { return tops.erase(path) == 0; });
    return paths;
}

std::vector<NodeId> nodesOf(std::span<const Path> paths) {
    std::vector<NodeId> nodes;
    std::unordered_set<NodeId> seen;
    for (const Path& path : paths)
        if (!path.empty() && seen.insert(path.back()).second)
            nodes.push_back(path.back());
    return nodes;
}

} // namespace orrery
