#pragma once

#include "engine/scene/node.h"

/// The shorthand that the rows of the attribute table are written in. A row's choices are in the order of its
/// enumeration.
namespace orrery::attr::shorthand {

using enum ValueType;
using Whole = std::int64_t;

inline constexpr Owners anyNode{
    NodeType::Mob,      NodeType::PhysicsRoot,  NodeType::Camera, NodeType::Light, NodeType::PhysicsRoot2D,
    NodeType::Terrain,  NodeType::Joint,        NodeType::Probe,  NodeType::Push,  NodeType::Transmitter,
    NodeType::Receiver, NodeType::ReceiverGrid, NodeType::Morph,  NodeType::Clip};
inline constexpr Owners drawn{NodeType::Mob, NodeType::Terrain};
inline constexpr Owners terrains{NodeType::Terrain};
inline constexpr Owners joints{NodeType::Joint};
inline constexpr Owners probes{NodeType::Probe};
inline constexpr Owners clips{NodeType::Clip};
inline constexpr Owners mobs{NodeType::Mob};
inline constexpr Owners materials{Owner::Material};
inline constexpr Owners settings{Owner::Settings};

/// The fallbacks of numbers that are inherited.
inline constexpr double unsetNumber = infinity;
inline constexpr Whole unsetWhole = std::numeric_limits<Whole>::min();

inline constexpr Range fraction{0, 1};
inline constexpr Range notNegative{.min = 0};
inline constexpr Range positive{.min = 1e-6};

inline constexpr Impact geometry{.geometry = true};
inline constexpr Impact faces{.topology = true, .geometry = true};
inline constexpr Impact look{.material = true};

template <const auto& Choice, auto... Options>
bool when(const Node& node) {
    return ((node.get(Choice) == Options) || ...);
}

template <auto... Conditions>
bool allOf(const Node& node) {
    return (Conditions(node) && ...);
}

inline bool never(const Node& /*node*/) {
    return false;
}

} // namespace orrery::attr::shorthand
