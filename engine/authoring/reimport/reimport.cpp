#include "engine/authoring/reimport/reimport.h"

#include "engine/authoring/checks.h"
#include "engine/authoring/copying.h"
#include "engine/authoring/names.h"
#include "engine/authoring/references.h"
#include "engine/authoring/reimport/source_match.h"
#include "engine/authoring/reimport/source_merge.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/clips.h"
#include "engine/scene/hierarchy/graph.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace orrery {
namespace {

bool isSameImport(const Entity& one, const Entity& other) {
    return one.get(attr::sourceKey) == other.get(attr::sourceKey) &&
           one.get(attr::sourceDigests) == other.get(attr::sourceDigests);
}

class Reimporter {
public:
    Reimporter(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings)
        : scene_(scene), fresh_(fresh), top_(top), warnings_(warnings), draft_(scene),
          match_(SourceMatch::of(scene, top, fresh)), order_(reachableFrom(fresh, fresh.roots())) {}

    Result<Scene> merge() {
        mergeMaterials();
        addNewNodes();
        for (const NodeId id : order_)
            if (ourIdOf(id) != noNode)
                mergeContent(fresh_.node(id), ourIdOf(id));
        relink();
        removeDeparted();
        draft_.settings().set(attr::duration, std::clamp(longerAnimation(), scene_.settings().get(attr::duration),
                                                         attr::duration.range.max));
        return draft_.freeze().and_then([&](const Scene& merged) { return finished(merged); });
    }

private:
    /// `noNode` for a node that the user has deleted.
    NodeId ourIdOf(NodeId freshId) const {
        const auto found = match_.nodes.find(freshId);
        return found == match_.nodes.end() ? noNode : found->second;
    }

    /// The keys that the model had at its last import, and for new parts their own.
    SourceKeys keys() const {
        return {[this](NodeId id) -> std::string_view {
                    const Node* node = match_.members.contains(id) ? scene_.find(id) : nullptr;
                    if (!scene_.find(id))
                        node = draft_.find(id);
                    return node ? std::string_view(node->get(attr::sourceKey)) : std::string_view();
                },
                [this](MaterialId id) {
                    const auto found = materialKeys_.find(id);
                    return found == materialKeys_.end() ? std::string_view() : found->second;
                }};
    }

    bool wasImportedUnder(NodeId parent, std::string_view key) {
        if (!match_.members.contains(parent))
            return false;
        const auto [entry, isNew] = stamps_.try_emplace(parent);
        if (isNew)
            entry->second = Fingerprints::stampedOn(scene_.node(parent));
        return entry->second[Fingerprints::child(key)] != 0;
    }

    bool isImportedLink(NodeId parent, NodeId child) {
        return match_.members.contains(child) && wasImportedUnder(parent, scene_.node(child).get(attr::sourceKey));
    }

    void warnOf(const Conflicts& conflicts, const std::string& name) {
        if (!conflicts.empty())
            warnings_.push_back(fmt::format("\"{}\" keeps your {}, which the file has changed too", name,
                                            fmt::join(conflicts, " and ")));
    }

    void mergeMaterials() {
        for (const auto& [key, id] : match_.materialsByKey)
            materialKeys_.emplace(id, key);
        NamePool names = NamePool::ofMaterials(scene_);
        const auto add = [&](Material material) {
            material.name = names.claim(material.name.empty() ? "Material" : material.name);
            return draft_.add(std::move(material));
        };
        const std::set<MaterialId> foreign = materialsOfOtherFiles();
        fresh_.materials().forEach([&](const Material& theirs) {
            const auto old = match_.materials.find(theirs.id);
            MaterialId id = old == match_.materials.end() ? add(theirs) : old->second;
            if (const Material* ours = scene_.materials().find(id); ours && !isSameImport(*ours, theirs)) {
                if (foreign.contains(id)) {
                    id = add(*ours);
                    replaceMaterial(ours->id, id);
                    materialKeys_.emplace(id, ours->get(attr::sourceKey));
                }
                warnOf(mergeMaterial(draft_.edit(id), theirs), ours->name);
            }
            materials_.emplace(theirs.id, id);
            materialKeys_.emplace(id, theirs.get(attr::sourceKey));
        });
    }

    /// Equal materials are shared on import, but another file's model must not change.
    std::set<MaterialId> materialsOfOtherFiles() const {
        std::set<MaterialId> used;
        const std::string& file = scene_.node(top_).get(attr::sourceFile);
        for (const NodeId other : importedModels(scene_))
            if (scene_.node(other).get(attr::sourceFile) != file)
                for (const NodeId id : partsOfModel(scene_, other))
                    used.insert(scene_.node(id).get(attr::material));
        return used;
    }

    void replaceMaterial(MaterialId old, MaterialId own) {
        for (const NodeId id : partsOfModel(scene_, top_))
            if (scene_.node(id).get(attr::material) == old)
                draft_.edit(id).set(attr::material, numberOf(own));
    }

    void addNewNodes() {
        for (const NodeId id : order_) {
            if (ourIdOf(id) == noNode)
                continue;
            for (const NodeId child : fresh_.node(id).children)
                if (ourIdOf(child) == noNode && !wasImportedUnder(ourIdOf(id), fresh_.node(child).get(attr::sourceKey)))
                    match_.nodes.emplace(child, addUnplaced(draft_, fresh_.node(child)));
        }
    }

    void mergeContent(const Node& inFile, NodeId id) {
        const Node* old = scene_.find(id);
        if (old && id != top_ && isSameImport(*old, inFile))
            return;
        Node theirs = inFile;
        theirs.id = id;
        theirs.children.clear();
        renumberReferences(theirs, [&](NodeId other) { return ourIdOf(other); });
        std::erase_if(theirs.channels, [](const Channel& channel) { return channel.target == noNode; });
        theirs.set(attr::material, numberOf(materials_.at(inFile.get(attr::material))));
        const bool playedAtImport = old && Fingerprints::stampedOn(*old)[Fingerprints::value(attr::clipPlays)] != 0;
        if (theirs.get(attr::clipPlays) && !playedAtImport)
            wantToPlay_.push_back(id);
        theirs.attributes.reset(attr::clipPlays);
        if (old)
            warnOf(mergeNode(draft_.edit(id), theirs, keys()), old->name);
        else
            draft_.edit(id) = std::move(theirs);
    }

    bool wasMovedByUser(NodeId id) {
        const auto parents = scene_.parentsOf(id);
        return scene_.find(id) &&
               std::ranges::none_of(parents, [&](NodeId parent) { return isImportedLink(parent, id); });
    }

    void relink() {
        for (const NodeId freshId : order_) {
            const NodeId id = ourIdOf(freshId);
            if (id == noNode || id == top_ || wasMovedByUser(id))
                continue;
            std::set<NodeId> parents;
            for (const NodeId parent : fresh_.parentsOf(freshId))
                parents.insert(ourIdOf(parent));
            parents.erase(noNode);
            for (const NodeId parent : parents)
                if (!std::ranges::binary_search(scene_.parentsOf(id), parent) && !isImportedLink(parent, id))
                    draft_.edit(parent).children.push_back(id);
            for (const NodeId parent : scene_.parentsOf(id))
                if (!parents.empty() && !parents.contains(parent) && isImportedLink(parent, id))
                    std::erase(draft_.edit(parent).children, id);
        }
    }

    /// The nodes of the last import that the file no longer has.
    std::set<NodeId> departedNodes() {
        std::set<NodeId> matched;
        for (const auto& entry : match_.nodes)
            matched.insert(entry.second);
        std::set<NodeId> departed;
        std::vector<NodeId> pending(matched.begin(), matched.end());
        while (!pending.empty()) {
            const NodeId parent = pending.back();
            pending.pop_back();
            for (const NodeId child : draft_.find(parent)->children)
                if (!matched.contains(child) && isImportedLink(parent, child) && departed.insert(child).second)
                    pending.push_back(child);
        }
        return departed;
    }

    bool isAsImported(const Node& node) const {
        return Fingerprints::of(node, keys()).isWithin(Fingerprints::stampedOn(node));
    }

    /// Those that a remaining joint holds, a clip still animates, or the user has linked somewhere else.
    std::set<NodeId> stillInUse(const std::set<NodeId>& departed) {
        std::set<NodeId> used;
        scene_.nodes().forEach([&](const Node& old) {
            const Node& node = *draft_.find(old.id);
            if (node.type == NodeType::Joint && !(departed.contains(node.id) && isAsImported(old)))
                used.insert({node.get(attr::jointA), node.get(attr::jointB), node.get(attr::jointFollows)});
            if (!departed.contains(node.id))
                for (const Channel& channel : node.channels)
                    used.insert(channel.target);
            for (const NodeId child : node.children)
                if (departed.contains(child) != departed.contains(node.id) && !isImportedLink(node.id, child))
                    used.insert(child);
        });
        return used;
    }

    void removeDeparted() {
        std::set<NodeId> departed = departedNodes();
        const std::set<NodeId> used = stillInUse(departed);
        std::vector<NodeId> staying;
        std::vector<NodeId> kept;
        for (const NodeId id : departed) {
            const Node& node = scene_.node(id);
            const bool holdsOthers =
                std::ranges::any_of(draft_.find(id)->children, [&](NodeId child) { return !departed.contains(child); });
            if (!holdsOthers && !used.contains(id) && isAsImported(node))
                continue;
            staying.push_back(id);
            warnings_.push_back(
                fmt::format("{} is no longer in the file, but stays for what you added to it", quotedName(scene_, id)));
        }
        while (!staying.empty()) {
            const NodeId id = staying.back();
            staying.pop_back();
            if (departed.erase(id) == 0)
                continue;
            kept.push_back(id);
            staying.insert(staying.end(), scene_.parentsOf(id).begin(), scene_.parentsOf(id).end());
        }
        std::set<NodeId> parents;
        for (const NodeId id : departed)
            parents.insert(scene_.parentsOf(id).begin(), scene_.parentsOf(id).end());
        for (const NodeId parent : parents)
            std::erase_if(draft_.edit(parent).children, [&](NodeId child) { return departed.contains(child); });
        for (const NodeId id : departed)
            draft_.erase(id);
        for (const NodeId id : kept)
            forgetLostChildren(draft_.edit(id));
    }

    /// Should the node return to the file, they would pass for children that the user had deleted.
    void forgetLostChildren(Node& node) const {
        auto imported = Fingerprints::stampedOn(node);
        const std::set<NodeId> children(node.children.begin(), node.children.end());
        for (const NodeId child : scene_.node(node.id).children)
            if (!children.contains(child))
                imported.forget(Fingerprints::child(scene_.node(child).get(attr::sourceKey)));
        node.set(attr::sourceDigests, imported.rows());
    }

    /// Zero unless the file's animation has grown, so that a timeline that was shortened stays short.
    double longerAnimation() const {
        double before = scene_.node(top_).get(attr::captureLength);
        for (const NodeId id : scene_.clips())
            if (match_.members.contains(id))
                before = std::max(before, clipLength(scene_.node(id)));
        const double now = animationEnd(fresh_);
        return now > before ? now : 0;
    }

    /// Starts the new clips that are in nobody's way, and drops the model's materials that nothing uses any more.
    Result<Scene> finished(const Scene& merged) const {
        SceneBuilder draft(merged);
        for (const NodeId id : wantToPlay_)
            if (std::ranges::none_of(merged.clips(), [&](NodeId other) {
                    return merged.node(other).get(attr::clipPlays) && areRivals(merged.node(id), merged.node(other));
                }))
                draft.edit(id).set(attr::clipPlays, true);
        auto unused = materialKeys_;
        merged.nodes().forEach([&](const Node& node) { unused.erase(node.get(attr::material)); });
        for (const auto& entry : unused) {
            const Material* old = scene_.materials().find(entry.first);
            if (!old || Fingerprints::of(*old).isWithin(Fingerprints::stampedOn(*old)))
                draft.erase(entry.first);
        }
        return draft.freeze();
    }

    const Scene& scene_;
    const Scene& fresh_;
    NodeId top_;
    Warnings& warnings_;
    SceneBuilder draft_;
    SourceMatch match_;
    std::vector<NodeId> order_;                                            // Of the new import, parents first.
    std::map<MaterialId, MaterialId> materials_{{noMaterial, noMaterial}}; // By the ID in the new import.
    std::map<MaterialId, std::string_view> materialKeys_;
    std::map<NodeId, Fingerprints> stamps_;
    std::vector<NodeId> wantToPlay_;
};

} // namespace

Result<Scene> reimport(const Scene& scene, NodeId top, const Scene& fresh, Warnings& warnings) {
    ORRERY_TRY(checkNodes(scene, {&top, 1}));
    if (!scene.node(top).attributes.isSet(attr::sourceFile) || !scene.node(top).attributes.isSet(attr::sourceKey))
        return fail("{} is not the top of an imported model", quotedName(scene, top));
    if (fresh.roots().size() != 1 || !fresh.node(fresh.roots().front()).attributes.isSet(attr::sourceKey))
        return fail("only a model can be imported again, and not a scene");
    const auto merged = Reimporter(scene, top, fresh, warnings).merge();
    return followChosenPaths(scene, merged.map([](const Scene& result) { return Edited{result}; }))
        .map([](const Edited& edited) { return edited.scene; });
}

} // namespace orrery
