#pragma once

#include "engine/scene/scene.h"

namespace orrery {

/// One path of the hierarchy. Its indices point into the same Occurrences.
struct Occurrence {
    const Node* node = nullptr;
    std::size_t parent = noIndex;
    std::size_t end = 0;               // One past its last descendant.
    std::size_t physicsRoot = noIndex; // The innermost of its own kind on its path, itself included.
    std::size_t otherRoot = noIndex;   // The innermost of the other kind.
    bool isFlat = false;               // Whether its kind is 2D.

    std::size_t rootFor(bool flat) const { return flat == isFlat ? physicsRoot : otherRoot; }
};

/// The hierarchy flattened depth first, so that parents come before children and subtrees are ranges.
class Occurrences {
public:
    explicit Occurrences(Scene scene);
    /// For a scene that differs from the earlier one only at these occurrences, and not in their children, type or
    /// kind.
    Occurrences(Scene scene, const Occurrences& earlier, std::span<const std::size_t> changed);

    const Scene& scene() const { return scene_; }
    std::size_t size() const { return all_.size(); }
    const Occurrence& operator[](std::size_t index) const { return all_[index]; }

    /// `noIndex` stands for the empty path.
    Path pathOf(std::size_t index) const;
    /// `noIndex` if the path is empty or not in the scene.
    std::size_t find(const Path& path) const;
    std::vector<std::size_t> ofNode(NodeId id) const;
    /// Of some occurrences in order, the one whose path shares most with that of `from`. `noIndex` if there are none.
    std::size_t nearest(std::size_t from, std::span<const std::size_t> candidates) const;
    /// Whether a flag is set on the occurrence or one of its ancestors.
    bool inherits(std::size_t index, const Attribute<bool>& flag) const;
    /// False if the node's `only_path` picks another of its occurrences.
    bool isChosen(std::size_t index) const;

private:
    class Directory;

    std::size_t childOf(std::size_t parent, NodeId id) const;

    Scene scene_;
    std::vector<Occurrence> all_;
    std::shared_ptr<Directory> directory_; // Shared by every scene with this hierarchy.
};

} // namespace orrery
