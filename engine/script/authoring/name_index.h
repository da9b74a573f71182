#pragma once

#include "engine/scene/scene.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace orrery::lua {

/// Paths of a scene that is still growing, at a cost that does not rise with the number of siblings.
/// It keeps up with children that are appended. After any other change of names or links, `clear` it.
class NameIndex {
public:
    struct Hierarchy {
        std::function<std::span<const NodeId>(std::optional<NodeId> parent)> childrenOf;
        std::function<const std::string&(NodeId)> nameOf;
    };

    explicit NameIndex(Hierarchy hierarchy) : hierarchy_(std::move(hierarchy)) {}

    void clear() { families_.clear(); }
    /// The path must be in the scene.
    std::string format(const Path& path);
    /// The text starts with a slash. Empty if there is no such node.
    Path find(std::string_view text);

private:
    struct Family {
        std::unordered_map<std::string, std::vector<NodeId>> byName;
        std::unordered_map<NodeId, std::size_t> ordinals;
    };

    const Family& familyOf(std::optional<NodeId> parent);

    Hierarchy hierarchy_;
    std::map<std::optional<NodeId>, Family> families_;
};

} // namespace orrery::lua
