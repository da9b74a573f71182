#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace orrery {

enum class NodeType : std::uint8_t {
    Mob,
    PhysicsRoot,
    Camera,
    Light,
    PhysicsRoot2D,
    Terrain,
    Joint,
    Probe,
    Push,
    Transmitter,
    Receiver,
    ReceiverGrid,
    Morph,
    Clip
};

inline constexpr std::array<std::string_view, 14> nodeTypeNames{
    "mob",   "physics_root", "camera",      "light",    "physics_root_2d", "terrain", "joint",
    "probe", "push",         "transmitter", "receiver", "receiver_grid",   "morph",   "clip"};

constexpr std::string_view nameOf(NodeType type) {
    return nodeTypeNames[static_cast<std::size_t>(type)];
}

} // namespace orrery
