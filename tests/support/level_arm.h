#pragma once

#include "tests/support/scenes.h"

namespace orrery::test {

/// `/Bar` (id 1), level, of 2 kg and 1 m, which the servo of the hinge `/Pivot` (id 2) holds at the origin by one end.
/// That takes 9.81 N·m.
inline const std::string levelArmNodes = R"(
    {"id": 1, "name": "Bar", "position": [0.5, 0, 0], "shape": {"type": "box", "size": [1, 0.05, 0.05]},
     "body": {"type": "dynamic", "mass": 2}},
    {"id": 2, "name": "Pivot", "type": "joint", "joint": {"type": "hinge", "a": 1, "servo": true}})";

/// After `PATH:ATTRIBUTE=VALUE` for each.
inline Scene withAll(Scene scene, std::initializer_list<std::string_view> assignments) {
    for (const std::string_view assignment : assignments)
        scene = with(scene, assignment);
    return scene;
}

} // namespace orrery::test
