#pragma once

#include "engine/physics/body.h"
#include "engine/scene/track.h"

#include <array>

namespace orrery {

struct Footage;

/// Whatever carries attributes.
struct Entity {
    AttributeSet attributes;
    /// The keys of its file entry that this version does not know, as a JSON object, so that a save keeps them.
    std::string unknown;

    template <class T>
    decltype(auto) get(const Attribute<T>& attribute) const {
        return attributes.get(attribute);
    }
    void set(const AttributeInfo& attribute, Value value) { attributes.set(attribute, std::move(value)); }
    bool operator==(const Entity&) const = default;
};

/// What a clip does to one attribute of one node, in the clip's own time.
struct Channel {
    NodeId target{};
    Track track;

    bool operator==(const Channel&) const = default;
};

struct Node : Entity {
    Node() = default;
    explicit Node(std::string nodeName, NodeType nodeType = NodeType::Mob)
        : name(std::move(nodeName)), type(nodeType) {}

    NodeId id{};
    std::string name;
    NodeType type = NodeType::Mob;
    std::vector<NodeId> children;
    std::vector<Track> tracks;     // In table order.
    std::vector<Channel> channels; // Of a clip.
    /// Of the top of a capture: as much of its file as has been read. It is not saved.
    std::shared_ptr<const Footage> footage;

    Owner owner() const { return type; }
    bool isPhysicsRoot() const { return type == NodeType::PhysicsRoot || type == NodeType::PhysicsRoot2D; }
    bool isEndpoint() const { return type >= NodeType::Transmitter && type <= NodeType::ReceiverGrid; }
    bool hasScript() const;
    bool hasBody() const;
    /// A body, or terrain.
    bool collides() const { return hasBody() || type == NodeType::Terrain; }
    /// By its keys if it has any, else by its value.
    bool isEver(BodyType bodyType) const;
    /// Whether it is dynamic or a character at some time.
    bool isSimulated() const { return isEver(BodyType::Dynamic) || isEver(BodyType::Character); }
    /// That, or a body that moves in its capture.
    bool isMovedByPhysics() const;
    /// Whether it belongs to a 2D world. A node that is neither a root nor collides follows its parent.
    bool isFlat(bool parentIsFlat) const;
    bool hasShape() const;
    bool hasLifespan() const;
    bool hasKeyedTransform() const;

    const Track* track(const AttributeInfo& attribute) const {
        for (const Track& candidate : tracks)
            if (candidate.attribute == &attribute)
                return &candidate;
        return nullptr;
    }
    /// Adds an empty track if there is none. SceneBuilder drops those that stay empty.
    Track& editTrack(const AttributeInfo& attribute);
    /// Sets the value, and drops any keys that would overrule it.
    void setUnkeyed(const AttributeInfo& attribute, Value value);
    bool operator==(const Node&) const = default;
};

struct Material : Entity {
    MaterialId id{};
    std::string name;

    bool operator==(const Material&) const = default;
};

struct Settings : Entity {
    /// Unknown keys at the top of the file.
    std::string unknownSections;

    bool operator==(const Settings&) const = default;
};

/// Checks every value, and puts values and keys in their stored form and order.
Status normalise(Node& node);
Status normalise(Entity& entity, Owner owner);
Status normalise(Track& track, Owner owner);

} // namespace orrery
