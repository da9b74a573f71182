#pragma once

#include "engine/scene/node.h"

/// The shorthand that the rows of the attribute table are written in.
namespace orrery::attr::shorthand {

using enum ValueType;
using Whole = std::int64_t;

inline constexpr Owners anyNode{Owner::Mob,      Owner::PhysicsRoot,  Owner::Camera, Owner::Light, Owner::PhysicsRoot2D,
                                Owner::Terrain,  Owner::Joint,        Owner::Probe,  Owner::Push,  Owner::Transmitter,
                                Owner::Receiver, Owner::ReceiverGrid, Owner::Morph,  Owner::Clip};
inline constexpr Owners drawn{Owner::Mob, Owner::Terrain};
inline constexpr Owners terrains{Owner::Terrain};
inline constexpr Owners joints{Owner::Joint};
inline constexpr Owners probes{Owner::Probe};
inline constexpr Owners clips{Owner::Clip};
inline constexpr Owners mobs{Owner::Mob};
inline constexpr Owners materials{Owner::Material};
inline constexpr Owners settings{Owner::Settings};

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
