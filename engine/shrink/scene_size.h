#pragma once

#include "engine/scene/scene.h"

namespace orrery::shrinking {

/// A shared node counts on each of its paths.
struct SceneSize {
    std::size_t nodes = 0;
    std::size_t bodies = 0;
    std::size_t joints = 0;
    std::size_t scripts = 0;
    std::size_t keys = 0;
    double duration = 0;

    static SceneSize of(const Scene& scene);
    /// "3 bodies, 1 joint and 2.5 s".
    std::string text() const;
};

} // namespace orrery::shrinking
