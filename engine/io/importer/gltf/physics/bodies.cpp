#include "engine/io/importer/gltf/physics/assembly.h"
#include "engine/io/importer/gltf/physics/groups.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/node_shape.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

/// A collider or a trigger, at one of the file's nodes.
struct Volume {
    NodeId id{};
    const VolumeTerms* terms = nullptr;
};

using Volumes = std::map<NodeId, std::vector<Volume>>;

std::set<CollisionFilter> filtersIn(const PhysicsDescription& description) {
    std::set<CollisionFilter> filters;
    for (const auto& [index, terms] : description.nodes)
        for (const auto* volume : {&terms.collider, &terms.trigger})
            if (*volume)
                filters.insert((*volume)->filter);
    return filters;
}

NodeId valueFor(const std::map<NodeId, NodeId>& map, NodeId id) {
    const auto found = map.find(id);
    return found == map.end() ? noNode : found->second;
}

class BodyMaker {
public:
    explicit BodyMaker(Assembly& assembly)
        : assembly_(assembly), tree_(assembly.tree), groups_(filtersIn(assembly.description)) {}

    void make() {
        for (const NodeId id : tree_.nodes())
            findOwners(id);
        for (const auto& [id, volumes] : solids_)
            makeBody(id);
        Volumes triggers;
        for (auto& [id, volumes] : triggers_)
            triggers.emplace(makeTrigger(id), std::move(volumes));
        for (const NodeId id : tree_.nodes())
            findCover(id);

        for (const auto& [id, volumes] : solids_)
            addColliders(id, volumes);
        for (const auto& [id, volumes] : triggers)
            addTriggerParts(id, volumes);
    }

private:
    /// A collider belongs to the nearest body with a motion, or to a collider without a shape above it. Otherwise it is
    /// a static body by itself.
    void findOwners(NodeId id) {
        const NodeTerms& terms = assembly_.termsOf(id);
        const Node& node = assembly_.edit(id);
        const NodeId parent = node.isPhysicsRoot() ? noNode : tree_.parentOf(id);
        const bool isCompound = terms.collider && !terms.collider->geometry && valueFor(owners_, parent) == noNode;
        const bool isDeclared =
            terms.motion || isCompound || terms.extras.contains(attr::bodyType.name) || node.type == NodeType::Terrain;
        const NodeId owner = owners_[id] = isDeclared ? id : valueFor(owners_, parent);
        NodeId& holder = assembly_.holders[id] = owner != noNode ? owner : valueFor(assembly_.holders, parent);
        if (isDeclared)
            solids_.try_emplace(id);

        const NodeId gatherer = isDeclared ? noNode : valueFor(gatherers_, parent);
        gatherers_[id] = gatherer;
        if (terms.collider && gatherer != noNode && owner == noNode) { // As OMI had it at first.
            triggers_[gatherer].push_back({id, &*terms.collider});
        } else if (terms.collider) {
            holder = owner != noNode ? owner : id;
            solids_[holder].push_back({id, &*terms.collider});
        }
        if (!terms.trigger)
            return;
        const NodeId whole = compounds_.contains(id) ? compounds_.at(id) : gatherer != noNode ? gatherer : id;
        std::vector<Volume>& parts = triggers_[whole];
        if (terms.trigger->geometry)
            parts.push_back({id, &*terms.trigger});
        else if (terms.trigger->members.empty())
            gatherers_[id] = whole;
        for (const int member : terms.trigger->members)
            compounds_[assembly_.idOf(member)] = whole;
    }

    /// Only a mob can be a body, so a camera or a light moves into a child.
    Node& asMob(NodeId id) {
        Node& node = assembly_.edit(id);
        if (node.type == NodeType::Mob)
            return node;
        Node child(node.name, node.type);
        const AttributeSet before = node.attributes;
        for (const auto& [attribute, value] : before.entries()) {
            if (!attribute->owners.contains(NodeType::Joint) || !attribute->owners.contains(NodeType::Mob)) {
                child.set(*attribute, value);
                node.attributes.reset(*attribute);
            }
        }
        node.type = NodeType::Mob;
        assembly_.draft.addNode(std::move(child), id);
        return node;
    }

    void makeBody(NodeId id) {
        assembly_.bodies.try_emplace(id);
        if (assembly_.edit(id).type != NodeType::Terrain)
            asMob(id).set(attr::bodyType, toValue(BodyType::Static));
    }

    NodeId addChildBody(NodeId parent, std::string name) {
        Node node(std::move(name));
        node.set(attr::bodyType, toValue(BodyType::Static));
        const NodeId id = assembly_.draft.addNode(std::move(node), parent);
        assembly_.added.emplace(id, parent);
        return id;
    }

    /// The node itself, unless that is solid.
    NodeId makeTrigger(NodeId id) {
        const NodeTerms& terms = assembly_.termsOf(id);
        const bool isSolid = terms.collider || (solids_.contains(id) && !solids_.at(id).empty());
        const NodeId trigger = isSolid ? addChildBody(id, "Trigger") : id;
        Node& node = asMob(trigger);
        node.set(attr::bodyType, toValue(BodyType::Static));
        node.set(attr::colliderTrigger, true);
        if (terms.field) {
            const Vec3 usual = conjugate(tree_.placementOf(id).pose.rotation) *
                               assembly_.draft.builder().settings().get(attr::gravity);
            node.set(attr::triggerOwnGravity, true);
            node.set(attr::triggerGravity,
                     assembly_.tidied(terms.field->gravity + (terms.field->replaces ? Vec3(0) : usual)));
        }
        return trigger;
    }

    /// What is drawn collides only where the file says so.
    void findCover(NodeId id) {
        Node& node = assembly_.edit(id);
        const NodeId above = node.isPhysicsRoot() ? noNode : valueFor(covers_, tree_.parentOf(id));
        const NodeId cover = covers_[id] = node.collides() ? id : above;
        if (cover != noNode && node.hasShape())
            node.set(attr::shapeCollision, toValue(ShapeCollision::None));
    }

    void addVolume(const Volume& volume, NodeId body, NodeId whole) {
        if (!volume.terms->geometry)
            return;
        const auto shapes =
            addGeometry(assembly_, *volume.terms->geometry, volume.id, body, covers_.at(volume.id) == body);
        if (const auto found = assembly_.bodies.find(whole); found != assembly_.bodies.end())
            for (const Node& node : shapes)
                if (const Shape shape = shapeOfNode(node); shape.mesh)
                    found->second.sources.push_back(
                        {.shape = shape,
                         .placement = Placement().child(assembly_.placeWithin(whole, volume.id)),
                         .isHull = node.get(attr::shapeCollision) == ShapeCollision::Hull});
    }

    void setSurface(const VolumeTerms& terms, NodeId id) {
        Node& body = assembly_.edit(id);
        groups_.apply(terms.filter, body);
        if (!terms.material)
            return;
        const auto set = [&](const Attribute<double>& attribute, double number) {
            if (number > attribute.range.max)
                assembly_.warn(id, fmt::format("{} is lowered to {}", attribute.name, attribute.range.max));
            body.set(attribute, assembly_.tidied(Vec3(std::min(number, attribute.range.max))).x);
        };
        set(attr::colliderFriction, terms.material->friction);
        set(attr::colliderRestitution, terms.material->restitution);
        body.set(attr::colliderFrictionCombine, toValue(terms.material->frictionCombine));
        body.set(attr::colliderRestitutionCombine, toValue(terms.material->restitutionCombine));
    }

    /// A body has one material and one filter, so each further pair gets a piece.
    void addColliders(NodeId id, std::span<const Volume> volumes) {
        std::map<std::pair<std::optional<PhysicsMaterial>, CollisionFilter>, NodeId> pieces;
        for (const Volume& volume : volumes) {
            const auto [entry, isNew] = pieces.try_emplace({volume.terms->material, volume.terms->filter}, id);
            if (isNew && pieces.size() > 1) {
                entry->second = addChildBody(id, assembly_.edit(volume.id).name + " piece");
                assembly_.bodies.at(id).pieces.push_back(entry->second);
            }
            if (isNew)
                setSurface(*volume.terms, entry->second);
            if (assembly_.edit(id).type == NodeType::Terrain)
                noteUsed(*volume.terms);
            else
                addVolume(volume, entry->second, id);
        }
    }

    /// Terrain makes its own collider again.
    void noteUsed(const VolumeTerms& terms) {
        if (terms.geometry)
            assembly_.used.nodes.insert(terms.geometry->node);
    }

    void addTriggerParts(NodeId id, std::span<const Volume> volumes) {
        if (volumes.empty())
            return;
        groups_.apply(volumes.front().terms->filter, assembly_.edit(id));
        for (const Volume& volume : volumes) {
            if (volume.terms->filter != volumes.front().terms->filter)
                assembly_.warn(id, "all the parts of the trigger get the filter of the first");
            addVolume(volume, id, id);
        }
    }

    Assembly& assembly_;
    const DraftTree& tree_;
    FilterGroups groups_;
    Volumes solids_;
    Volumes triggers_;
    // These are by node.
    std::map<NodeId, NodeId> owners_;    // The body with a motion.
    std::map<NodeId, NodeId> gatherers_; // The trigger that is made of all those below it.
    std::map<NodeId, NodeId> compounds_; // The trigger that lists it.
    std::map<NodeId, NodeId> covers_;    // The body that a shape there is part of in the scene.
};

} // namespace

void addBodies(Assembly& assembly) {
    BodyMaker(assembly).make();
}

} // namespace orrery::gltf
