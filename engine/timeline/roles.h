#pragma once

#include "engine/scene/node.h"

namespace orrery {

/// What a timeline needs to know of a node to lay it out.
struct Role {
    enum class Drawing : std::uint8_t { Nothing, Surface, Sketch, Terrain };

    NodeType type = NodeType::Mob;
    Drawing drawing = Drawing::Nothing;
    bool moves = false;       // By keys or by physics.
    bool changesLook = false; // Its colour, opacity, visibility or existence.
    bool isActor = false;
    bool isBone = false;
    bool isSkinned = false;

    static Role of(const Node& node);
    bool isFitting() const;
    bool operator==(const Role&) const = default;
};

/// Whether the one can take the other's place in a timeline.
bool playsSameRole(const Node& before, const Node& after);

} // namespace orrery
