#pragma once

#include "engine/scene/scene.h"

#include <unordered_map>
#include <unordered_set>

namespace orrery {

/// Hands out names that are not taken yet.
class NamePool {
public:
    static NamePool ofChildren(const Scene& scene, const Path& parent);
    static NamePool ofMaterials(const Scene& scene);

    /// The name itself if it is free, or else its stem with the lowest free number from 2 on.
    std::string claim(const std::string& name);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::size_t> nextNumbers_; // By stem.
};

/// "Box" for "Box 12".
std::string_view stemOf(std::string_view name);

} // namespace orrery
