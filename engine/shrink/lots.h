#pragma once

#include "engine/scene/hierarchy/occurrences.h"
#include "engine/shrink/cuts.h"

namespace orrery::shrinking {

/// The branches that lead to what must stay.
class Spared {
public:
    void add(const Path& path);
    bool has(const Branch& branch) const { return branches_.contains(branch); }
    /// Whether the node is what must stay, and not only above that.
    bool isWhole(NodeId id) const { return whole_.contains(id); }

private:
    std::set<Branch> branches_;
    std::set<NodeId> whole_;
};

/// Takes out these occurrences. One that lies in a shared node takes its occurrence of that node along.
Lot lotOf(const Occurrences& occurrences, std::span<const std::size_t> unwanted, const Spared& spared);

// Each of these lists what could go, a lot for each.

/// By their depth in the hierarchy.
std::vector<std::vector<Lot>> branchLots(const Scene& scene, const Spared& spared);
std::vector<Lot> nameLots(const Scene& scene, const Spared& spared, const std::set<NodeId>& neededNames);
/// Of nodes that may be needed for their script or their children.
std::vector<Lot> bodyLots(const Scene& scene, const Spared& spared);
std::vector<Lot> scriptLots(const Scene& scene);
std::vector<Lot> trackLots(const Scene& scene);
std::vector<Lot> keyLots(const Scene& scene);
/// Those that no node uses.
std::vector<Lot> materialLots(const Scene& scene);

} // namespace orrery::shrinking
