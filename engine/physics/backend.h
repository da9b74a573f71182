#pragma once

#include "engine/physics/world.h"

namespace orrery {

struct Backend {
    std::string name;
    WorldFactory create;
    bool isFlat = false; // It simulates 2D worlds, and no 3D ones.
    GeometryFactory geometry = nullptr;
};

} // namespace orrery
