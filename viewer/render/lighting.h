#pragma once

#include "engine/scene/attributes/optics.h"
#include "viewer/render/picture.h"

namespace orrery {

struct Light {
    LightType type = LightType::Directional;
    Vec3 position{0}; // Relative to the eye.
    Vec3 direction{0, -1, 0};
    Vec3 color{0}; // Linear, times the intensity.
    bool castsShadows = false;
    double range = infinity;
    double halfAngle = 0; // Of a spot, in radians.
    double softness = 0;

    /// A narrow spot's shadows fit one map, and any other lamp's need the six sides of a cube.
    std::size_t shadowMaps() const { return type == LightType::Spot && halfAngle < 1.1 ? 1 : 6; }
};

/// The lights that shine on a picture. Where there are too many, those that matter least to the view lose their
/// shadows, and then only add to the environment.
struct Lighting {
    static constexpr std::size_t mostSuns = 4;
    static constexpr std::size_t mostShadowedSuns = 2;
    static constexpr std::size_t mostLamps = 32;
    static constexpr std::size_t mostLampMaps = 14;

    Vec3 environment{0};
    /// In both lists, those that cast shadows come first.
    std::vector<Light> suns;
    std::vector<Light> lamps; // Points and spots.

    /// The scene's own, or studio lights if it has none.
    static Lighting of(const Picture& picture);
};

} // namespace orrery
