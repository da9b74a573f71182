#pragma once

#include "tests/support/scenes.h"

namespace orrery::test {

/// `/Crate` (id 1), of the material Wood (id 1), starts along `/Floor` at 5 m/s.
inline const std::string slidingCrateNodes = floorNode + R"(,
    {"id": 1, "name": "Crate", "position": [0, 0.1, 0], "material": 1, "shape": {"type": "box", "size": [0.5, 0.2, 0.5]},
     "body": {"type": "dynamic", "velocity": [5, 0, 0]}})";
inline const std::string slidingCrateMaterials = R"("materials": [{"id": 1, "name": "Wood"}])";

/// With the floor's friction of 0.5.
inline double slideOfCrate(double friction, double speed = 5) {
    return speed * speed / (2 * 9.81 * std::sqrt(0.5 * friction));
}

} // namespace orrery::test
