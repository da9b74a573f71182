#include "engine/authoring/reimport/source_match.h"

#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/scene/sources.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery {
namespace {

using NodesByKey = std::unordered_map<std::string_view, NodeId>;

/// The oldest node of each key. A part that was moved out of the model still counts if the model animates it, or bends
/// with it.
NodesByKey membersOf(const Scene& scene, NodeId top) {
    std::vector<NodeId> candidates = partsOfModel(scene, top);
    std::ranges::sort(candidates);
    std::vector<NodeId> referred;
    for (const NodeId id : candidates) {
        for (const Channel& channel : scene.node(id).channels)
            referred.push_back(channel.target);
        for (const std::int64_t bone : scene.node(id).get(attr::skinBones))
            referred.push_back(NodeId{bone});
    }
    candidates.insert(candidates.end(), referred.begin(), referred.end());
    NodesByKey members{{scene.node(top).get(attr::sourceKey), top}};
    for (const NodeId id : candidates)
        if (const Node* node = scene.find(id); node && node->attributes.isSet(attr::sourceKey))
            members.try_emplace(node->get(attr::sourceKey), id);
    return members;
}

/// One digest of all that was imported but the name. Zero if there was nothing else.
std::int64_t contentOf(const Entity& entity) {
    std::int64_t content = numberOf(Fingerprints::name()) ^ Fingerprints::stampedOn(entity)[Fingerprints::name()];
    for (const std::int64_t number : entity.get(attr::sourceDigests))
        content ^= number;
    return content;
}

/// What tells a node whose key has changed: its name, all but its name, its mesh and its place, or its triangles and
/// `stem`, which is the whole of an old key and the first word of a new one.
std::array<std::int64_t, 4> signsOf(const Node& node, std::string_view stem) {
    const auto prints = Fingerprints::stampedOn(node);
    const std::int64_t mesh = prints[Fingerprints::value(attr::shapeVertices)];
    return {prints[Fingerprints::name()], contentOf(node),
            mesh == 0 ? 0 : mesh + prints[Fingerprints::value(attr::position)],
            numberOf(Fingerprints::child(stem)) + prints[Fingerprints::value(attr::shapeTriangles)]};
}

/// By key, or else by content.
void matchMaterials(const Scene& scene, const Scene& fresh, SourceMatch& match) {
    auto leftOver = match.materialsByKey;
    fresh.materials().forEach([&](const Material& material) {
        if (const auto old = leftOver.extract(material.get(attr::sourceKey)))
            match.materials.emplace(material.id, old.mapped());
    });
    std::map<std::int64_t, MaterialId> byContent;
    for (const auto& entry : leftOver)
        byContent.emplace(contentOf(*scene.materials().find(entry.second)), entry.second);
    fresh.materials().forEach([&](const Material& material) {
        if (!match.materials.contains(material.id))
            if (const auto old = byContent.extract(contentOf(material)))
                match.materials.emplace(material.id, old.mapped());
    });
}

/// Pairs new children with those of the old parent that are left over.
void matchRenamed(const Scene& scene, const Node& oldParent, const Scene& fresh, const Node& newParent,
                  std::unordered_set<NodeId>& leftOver, SourceMatch& match) {
    std::multimap<std::pair<NodeType, std::int64_t>, NodeId> bySign;
    for (const NodeId id : oldParent.children)
        if (leftOver.contains(id))
            for (const std::int64_t sign : signsOf(scene.node(id), scene.node(id).get(attr::sourceKey)))
                if (sign != 0)
                    bySign.emplace(std::pair(scene.node(id).type, sign), id);
    if (bySign.empty())
        return;
    const auto imported = Fingerprints::stampedOn(oldParent);
    for (const NodeId id : newParent.children) {
        const Node& child = fresh.node(id);
        const std::string& key = child.get(attr::sourceKey);
        if (imported[Fingerprints::child(key)] != 0)
            continue;
        for (const std::int64_t sign : signsOf(child, key.substr(0, key.find(' ')))) {
            auto [alike, end] = bySign.equal_range({child.type, sign});
            for (; alike != end && !match.nodes.contains(id); alike = bySign.erase(alike))
                if (leftOver.erase(alike->second) > 0)
                    match.nodes.emplace(id, alike->second);
        }
    }
}

} // namespace

SourceMatch SourceMatch::of(const Scene& scene, NodeId top, const Scene& fresh) {
    SourceMatch match;
    const NodesByKey byKey = membersOf(scene, top);
    for (const auto& entry : byKey)
        match.members.insert(entry.second);
    for (const NodeId id : partsOfModel(scene, top))
        if (const Material& material = scene.materialOf(scene.node(id)); material.attributes.isSet(attr::sourceKey))
            match.materialsByKey.try_emplace(material.get(attr::sourceKey), material.id);
    matchMaterials(scene, fresh, match);

    std::unordered_set<NodeId> leftOver = match.members;
    match.nodes.emplace(fresh.roots().front(), top);
    leftOver.erase(top);
    const std::vector<NodeId> order = reachableFrom(fresh, fresh.roots());
    for (const NodeId id : order) {
        const auto old = byKey.find(fresh.node(id).get(attr::sourceKey));
        if (old != byKey.end() && scene.node(old->second).type == fresh.node(id).type &&
            leftOver.erase(old->second) > 0)
            match.nodes.emplace(id, old->second);
    }
    for (const NodeId id : order)
        if (const auto old = match.nodes.find(id); old != match.nodes.end())
            matchRenamed(scene, scene.node(old->second), fresh, fresh.node(id), leftOver, match);
    return match;
}

std::vector<NodeId> partsOfModel(const Scene& scene, NodeId top) {
    std::vector<NodeId> parts{top};
    std::unordered_set<NodeId> seen;
    for (std::size_t index = 0; index < parts.size(); ++index)
        for (const NodeId child : scene.node(parts[index]).children)
            if (!scene.node(child).attributes.isSet(attr::sourceFile) && seen.insert(child).second)
                parts.push_back(child);
    return parts;
}

} // namespace orrery
