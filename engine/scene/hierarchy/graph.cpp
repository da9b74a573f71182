#include "engine/scene/hierarchy/graph.h"

#include "engine/scene/attributes/look.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace orrery {
namespace {

/// `stuck` lies on or below a cycle, so climbing through stuck parents must come round again.
template <class IsStuck>
std::string describeCycle(const Scene& scene, NodeId stuck, const IsStuck& isStuck) {
    std::vector<NodeId> trail;
    std::unordered_set<NodeId> seen;
    for (; seen.insert(stuck).second; stuck = *std::ranges::find_if(scene.parentsOf(stuck), isStuck))
        trail.push_back(stuck);

    constexpr int longestList = 8;
    std::string text = scene.node(stuck).name;
    for (int listed = 0; trail.back() != stuck; trail.pop_back(), ++listed)
        if (listed <= longestList)
            text += " > " + (listed < longestList ? scene.node(trail.back()).name : "...");
    return text + " > " + scene.node(stuck).name;
}

} // namespace

std::string describe(const Node& node) {
    return fmt::format("node \"{}\" (id {})", node.name, numberOf(node.id));
}

Status checkGraph(const Scene& scene) {
    struct Tally {
        std::size_t parentsSeen = 0;
        std::size_t paths = 0;
        std::size_t depth = 0;
    };
    std::unordered_map<NodeId, Tally> waiting; // Shared nodes, until all their parents have been seen.
    std::vector<std::pair<NodeId, Tally>> ready;
    for (const NodeId root : scene.roots())
        ready.emplace_back(root, Tally{.paths = 1, .depth = 1});

    std::size_t paths = 0;
    std::vector<NodeId> reached;
    while (!ready.empty()) {
        const auto [id, own] = ready.back();
        ready.pop_back();
        reached.push_back(id);
        paths += own.paths;
        if (paths > mostPaths)
            return fail("the hierarchy has more than {} paths: a shared node occurs once per path", mostPaths);
        if (own.depth > deepestPath)
            return fail("{} is nested more than {} levels deep", describe(scene.node(id)), deepestPath);
        for (const NodeId child : scene.node(id).children) {
            const std::size_t parents = scene.parentsOf(child).size();
            Tally only;
            Tally& tally = parents > 1 ? waiting[child] : only;
            tally = {tally.parentsSeen + 1, tally.paths + own.paths, std::max(tally.depth, own.depth + 1)};
            if (tally.parentsSeen == parents)
                ready.emplace_back(child, tally);
        }
    }
    if (reached.size() == scene.nodes().size())
        return {};

    std::ranges::sort(reached);
    const auto isStuck = [&](NodeId id) { return !std::ranges::binary_search(reached, id); };
    NodeId stuck = noNode;
    scene.nodes().forEach([&](const Node& node) {
        if (stuck == noNode && isStuck(node.id))
            stuck = node.id;
    });
    return fail("the hierarchy has a cycle: {}", describeCycle(scene, stuck, isStuck));
}

Status checkMaterialReferences(const Scene& scene) {
    Status status;
    scene.nodes().forEach([&](const Node& node) {
        const MaterialId id = node.get(attr::material);
        if (status && id != noMaterial && !scene.materials().find(id))
            status = fail("{} uses material {}, but no material has that id", describe(node), numberOf(id));
    });
    return status;
}

std::vector<NodeId> reachableFrom(const Scene& scene, std::span<const NodeId> tops) {
    std::vector<NodeId> order;
    std::unordered_set<NodeId> seen;
    std::vector<NodeId> pending(tops.rbegin(), tops.rend());
    while (!pending.empty()) {
        const Node& node = scene.node(pending.back());
        pending.pop_back();
        if (seen.insert(node.id).second) {
            order.push_back(node.id);
            pending.insert(pending.end(), node.children.rbegin(), node.children.rend());
        }
    }
    return order;
}

bool isAtOrAbove(const Scene& scene, NodeId ancestor, NodeId node) {
    std::unordered_set<NodeId> seen;
    std::vector<NodeId> pending{node};
    while (!pending.empty() && pending.back() != ancestor) {
        const NodeId current = pending.back();
        pending.pop_back();
        if (seen.insert(current).second)
            pending.insert(pending.end(), scene.parentsOf(current).begin(), scene.parentsOf(current).end());
    }
    return !pending.empty();
}

} // namespace orrery
