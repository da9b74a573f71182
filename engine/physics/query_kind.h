#pragma once

#include <cstdint>

namespace orrery {

enum class QueryKind : std::uint8_t {
    Raycast,
    RaycastAll,
    Linecast,
    LinecastAll,
    SphereCast,
    CapsuleCast,
    BoxCast,
    SphereTestAll,
    OverlapBox,
    CheckSphere,
    CheckBox
};

} // namespace orrery
