#pragma once

#include "engine/scene/scene.h"

namespace orrery {

inline constexpr int sceneFormatVersion = 2;

struct LoadedScene {
    Scene scene;
    Warnings warnings;
};

/// From the UTF-8 text of an `.orrery` file.
Result<LoadedScene> readScene(std::string_view text);
/// The same scene always gives the same bytes.
std::string writeScene(const Scene& scene);

} // namespace orrery
