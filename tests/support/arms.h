#pragma once

#include <fmt/format.h>

#include <string>

namespace orrery::test {

/// `/Base`, with three links of 1 m that stand straight up from height 0 and turn about Z, and a finger that slides
/// along X at the top. `/Base/Upper/Fore/Hand/Tip` is at height 3. The elbow keeps within 120 degrees.
inline const std::string armNodes = R"(
    {"id": 1, "name": "Base", "shape": {"type": "box", "size": [0.6, 0.1, 0.6]}, "body": {"type": "static"},
     "children": [11, 2]},
    {"id": 2, "name": "Upper", "position": [0, 0.5, 0], "shape": {"type": "box", "size": [0.2, 0.8, 0.2]},
     "body": {"type": "dynamic"}, "children": [12, 3]},
    {"id": 3, "name": "Fore", "position": [0, 1, 0], "shape": {"type": "box", "size": [0.2, 0.8, 0.2]},
     "body": {"type": "dynamic"}, "children": [13, 4]},
    {"id": 4, "name": "Hand", "position": [0, 1, 0], "shape": {"type": "box", "size": [0.2, 0.8, 0.2]},
     "body": {"type": "dynamic"}, "children": [14, 5, 6]},
    {"id": 5, "name": "Finger", "position": [0, 0.55, 0], "shape": {"type": "box", "size": [0.05, 0.1, 0.05]},
     "body": {"type": "dynamic", "mass": 0.1}},
    {"id": 6, "name": "Tip", "position": [0, 0.5, 0]},
    {"id": 11, "name": "shoulder", "type": "joint", "joint": {"type": "hinge", "a": 2, "b": 1, "servo": true}},
    {"id": 12, "name": "elbow", "type": "joint", "position": [0, 0.5, 0],
     "joint": {"type": "hinge", "a": 3, "b": 2, "servo": true, "limited": true, "min_angle": -120, "max_angle": 120}},
    {"id": 13, "name": "wrist", "type": "joint", "position": [0, 0.5, 0],
     "joint": {"type": "hinge", "a": 4, "b": 3, "servo": true}},
    {"id": 14, "name": "grip", "type": "joint", "position": [0, 0.5, 0], "rotation": [0, 90, 0],
     "joint": {"type": "slider", "a": 5, "b": 4, "servo": true, "limited": true, "min_travel": 0, "max_travel": 0.1}})";

/// Balls in a row along X, 0.1 m apart, from the static `/L0` on. Their hinges turn about Z and Y by turns.
inline std::string snakeNodes(int joints) {
    std::string nodes = R"({"id": 0, "name": "L0", "shape": {"type": "sphere", "radius": 0.03},
                            "body": {"type": "static"}})";
    for (int link = 1; link <= joints; ++link)
        nodes += fmt::format(R"(,
            {{"id": {0}, "name": "L{0}", "position": [{1}, 0, 0], "shape": {{"type": "sphere", "radius": 0.03}},
              "body": {{"type": "dynamic"}}}},
            {{"id": {2}, "name": "j{0}", "type": "joint", "position": [{3}, 0, 0], "rotation": [{4}, 0, 0],
              "joint": {{"type": "hinge", "a": {0}, "b": {5}, "servo": true, "limited": true}}}})",
                             link, 0.1 * link, joints + link, 0.1 * (link - 1), link % 2 * 90, link - 1);
    return nodes;
}

} // namespace orrery::test
