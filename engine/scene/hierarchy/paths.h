#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// `/Moon/Stack/Crate[2]`. The path must be in the scene.
std::string formatPath(const Scene& scene, const Path& path);
Result<Path> parsePath(const Scene& scene, std::string_view text);

/// What each of these siblings is called in a path: its escaped name, and a number from the second of a name on.
std::vector<std::string> pathSteps(const Scene& scene, std::span<const NodeId> siblings);

inline Path parentPath(const Path& path) {
    return {path.begin(), path.end() - 1};
}

inline Path childPath(Path path, NodeId child) {
    path.push_back(child);
    return path;
}

/// The node that a path ends in, or nothing for the whole scene.
inline std::optional<NodeId> nodeAt(const Path& path) {
    return path.empty() ? std::nullopt : std::optional(path.back());
}

inline bool startsWith(const Path& path, const Path& prefix) {
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

/// What tells a world from the others through any edit.
struct WorldId {
    Path root; // Empty for the two default worlds.
    bool isFlat = false;

    auto operator<=>(const WorldId&) const = default;
};

/// That of the innermost physics root on `path`, its last node included, that is of the node's kind: 2D or 3D.
WorldId worldAt(const Scene& scene, Path path);
/// A root's path, `default` or `default2d`.
std::string worldName(const Scene& scene, const WorldId& world);

} // namespace orrery
