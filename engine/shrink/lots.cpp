#include "engine/shrink/lots.h"

#include "engine/scene/attributes/look.h"

namespace orrery::shrinking {
namespace {

/// Gives each track that is not derived, with the cut that takes it out.
void forEachOwnTrack(const Scene& scene, const std::function<void(const Track&, Cut)>& visit) {
    scene.nodes().forEach([&](const Node& node) {
        for (const Track& track : node.tracks)
            if (track.clip == noNode)
                visit(track, {Cut::Kind::Track, node.id, noNode, track.attribute});
        for (const Channel& channel : node.channels)
            visit(channel.track, {Cut::Kind::Track, node.id, channel.target, channel.track.attribute});
    });
}

std::vector<Lot> lotsOfNodes(const Scene& scene, Cut::Kind kind, const std::function<bool(const Node&)>& isListed) {
    std::vector<Lot> lots;
    scene.nodes().forEach([&](const Node& node) {
        if (isListed(node))
            lots.push_back({{kind, node.id}});
    });
    return lots;
}

} // namespace

void Spared::add(const Path& path) {
    for (std::size_t depth = 0; depth < path.size(); ++depth)
        branches_.insert(Branch::on(path, depth));
    if (!path.empty())
        whole_.insert(path.back());
}

Lot lotOf(const Occurrences& occurrences, std::span<const std::size_t> unwanted, const Spared& spared) {
    Lot lot;
    for (const std::size_t occurrence : unwanted) {
        const Path path = occurrences.pathOf(occurrence);
        std::size_t depth = 0;
        while (depth + 1 < path.size() && !occurrences.scene().isShared(path[depth]))
            ++depth;
        while (depth < path.size() && spared.has(Branch::on(path, depth)))
            ++depth;
        if (depth < path.size())
            lot.push_back(Cut::of(Branch::on(path, depth)));
    }
    return lot;
}

std::vector<std::vector<Lot>> branchLots(const Scene& scene, const Spared& spared) {
    std::vector<std::vector<Lot>> levels;
    std::set<NodeId> visited;
    for (std::vector parents{noNode}; !parents.empty();) {
        std::vector<Lot>& lots = levels.emplace_back();
        for (const NodeId parent : std::exchange(parents, {})) {
            for (const NodeId child : parent == noNode ? scene.roots() : std::span(scene.node(parent).children)) {
                if (!spared.has({parent, child}))
                    lots.push_back({Cut::of({parent, child})});
                if (visited.insert(child).second)
                    parents.push_back(child);
            }
        }
    }
    return levels;
}

std::vector<Lot> nameLots(const Scene& scene, const Spared& spared, const std::set<NodeId>& neededNames) {
    constexpr std::size_t mostTriedSingly = 32;
    std::vector<Lot> lots;
    Lot all;
    for (const std::vector<Lot>& level : branchLots(scene, spared))
        for (const Lot& lot : level)
            if (const Cut& cut = lot.front(); neededNames.contains(cut.node))
                lots.push_back({all.emplace_back(Cut::of({cut.other, cut.node}, Cut::Kind::Name))});
    return lots.size() > mostTriedSingly ? std::vector<Lot>{all} : lots;
}

std::vector<Lot> bodyLots(const Scene& scene, const Spared& spared) {
    return lotsOfNodes(scene, Cut::Kind::Body, [&](const Node& node) {
        return node.hasBody() && !spared.isWhole(node.id) && (node.hasScript() || !node.children.empty());
    });
}

std::vector<Lot> scriptLots(const Scene& scene) {
    return lotsOfNodes(scene, Cut::Kind::Script, &Node::hasScript);
}

std::vector<Lot> trackLots(const Scene& scene) {
    std::vector<Lot> lots;
    forEachOwnTrack(scene, [&](const Track& /*track*/, const Cut& cut) { lots.push_back({cut}); });
    return lots;
}

std::vector<Lot> keyLots(const Scene& scene) {
    std::vector<Lot> lots;
    forEachOwnTrack(scene, [&](const Track& track, const Cut& cut) {
        for (const Key& key : track.keys)
            lots.push_back({{Cut::Kind::Key, cut.node, cut.other, cut.attribute, key.time}});
    });
    return lots;
}

std::vector<Lot> materialLots(const Scene& scene) {
    std::set<MaterialId> used;
    scene.nodes().forEach([&](const Node& node) { used.insert(node.get(attr::material)); });
    std::vector<Lot> lots;
    scene.materials().forEach([&](const Material& material) {
        if (!used.contains(material.id))
            lots.push_back({{.kind = Cut::Kind::Material, .material = material.id}});
    });
    return lots;
}

} // namespace orrery::shrinking
