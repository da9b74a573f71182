#include "engine/scene/graph.h"

#include <unordered_map>
#include <unordered_set>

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
    std::unordered_map<NodeId, Tally> tallies(scene.nodes().size());
    std::vector<NodeId> ready(scene.roots().begin(), scene.roots().end());
    for (const NodeId root : ready)
        tallies[root] = {.paths = 1, .depth = 1};

    std::size_t paths = 0;
    while (!ready.empty()) {
        const Node& node = scene.node(ready.back());
        ready.pop_back();
        const Tally own = tallies[node.id];
        paths += own.paths;
        if (paths > mostPaths)
            return fail("the hierarchy has more than {} paths: a shared node occurs once per path", mostPaths);
        if (own.depth > deepestPath)
            return fail("{} is nested more than {} levels deep", describe(node), deepestPath);
        for (const NodeId child : node.children) {
            Tally& tally = tallies[child];
            tally = {tally.parentsSeen + 1, tally.paths + own.paths, std::max(tally.depth, own.depth + 1)};
            if (tally.parentsSeen == scene.parentsOf(child).size())
                ready.push_back(child);
        }
    }

    const auto isStuck = [&](NodeId id) { return tallies[id].parentsSeen < scene.parentsOf(id).size(); };
    std::optional<NodeId> stuck;
    scene.nodes().forEach([&](const Node& node) {
        if (!stuck && isStuck(node.id))
            stuck = node.id;
    });
    if (stuck)
        return fail("the hierarchy has a cycle: {}", describeCycle(scene, *stuck, isStuck));
    return {};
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
