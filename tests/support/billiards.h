#pragma once

#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace orrery::test {

inline std::string billiardBall(int id, std::string_view name, double x, double z, double speed = 0) {
    return fmt::format(
        R"({{"id": {}, "name": "{}", "position": [{}, 0, {}], "shape": {{"type": "sphere"}}, "material": 1,
        "body": {{"type": "dynamic", "velocity": [{}, 0, 0]}}}})",
        id, name, x, z, speed);
}

/// `/A` hits `/B` at 0.25 s, which hits `/C` at 0.5 s. That many pairs collide elsewhere.
inline std::string billiardNodes(int pairs) {
    std::string nodes =
        billiardBall(1, "A", 0, 0, 4) + ',' + billiardBall(2, "B", 2, 0) + ',' + billiardBall(3, "C", 4, 0);
    for (int pair = 0; pair < pairs; ++pair)
        nodes += ',' + billiardBall(1000 + 2 * pair, "Cue", 0, 5 + 2 * pair, 3) + ',' +
                 billiardBall(1001 + 2 * pair, "Red", 2, 5 + 2 * pair);
    return nodes;
}

inline const std::string billiardSections = R"("settings": {"duration": 3, "gravity": [0, 0, 0]},
    "materials": [{"id": 1, "restitution": 1, "friction": 0}, {"id": 2, "name": "Unused"}])";

/// Without `/B` it passes, since `/A` takes longer to get to `/C`.
inline const std::string escapeTest =
    R"(Timeline.Materialized(2, function() assert(GameObject.Find("/C"):Position().x < 9.5, "C escaped") end))";

} // namespace orrery::test
