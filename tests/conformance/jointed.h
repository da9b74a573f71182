#pragma once

#include "tests/conformance/backends.h"

#include <numbers>

/// What the suites about joints share.
namespace orrery::test::conformance {

inline constexpr std::string_view noGravity = "/:gravity=0,0,0";
inline constexpr std::string_view axisUp = "/Joint:rotation=-90,0,0";

using Assignments = std::initializer_list<std::string_view>;

inline Scene withAll(Scene scene, Assignments assignments) {
    for (const std::string_view assignment : assignments)
        scene = with(scene, assignment);
    return scene;
}

/// `/It`, a cube of 1 m and 2 kg at the origin, held to the world there by `/Joint`.
inline Scene joined(std::string_view type, Assignments assignments, const std::string& others = {}) {
    return withAll(sceneOf(fmt::format(R"(
        {{"id": 1, "name": "It", "shape": {{"type": "box"}}, "body": {{"type": "dynamic", "mass": 2}}}},
        {{"id": 2, "name": "Joint", "type": "joint", "joint": {{"type": "{}", "a": 1}}}}{}{})",
                                       type, others.empty() ? "" : ",", others)),
                   assignments);
}

/// About any axis through the middle of that cube.
inline constexpr double cubeInertia = 2.0 / 6;

inline JointState jointAt(Played& played, double time, std::string_view path = "/Joint") {
    return played.at(time).jointStateOf(played.occurrence(path)).value();
}

inline double degreesAt(Played& played, double time, std::string_view path = "/Joint", std::size_t axis = AboutZ) {
    return glm::degrees(jointAt(played, time, path).coordinates[axis]);
}

/// The least and the most of a measure, at the steps of that time.
inline Range spanOf(double from, double to, const std::function<double(double)>& measure) {
    Range span{infinity, -infinity};
    for (int step = 0; from + step / 120.0 < to; ++step) {
        const double value = measure(from + step / 120.0);
        span = {std::min(span.min, value), std::max(span.max, value)};
    }
    return span;
}

} // namespace orrery::test::conformance
