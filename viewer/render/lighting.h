#pragma once

#include "viewer/render/picture.h"

namespace orrery {

/// A picture's lights as the surface shader reads them, relative to the eye and in linear colour.
struct Lighting {
    static constexpr std::size_t mostLights = 8;

    Vec3f ambient{0};
    std::vector<Vec4f> positions;  // w is 0 for a directional light.
    std::vector<Vec4f> directions; // w is the cosine of a spot's half angle, or -2.
    std::vector<Vec4f> colors;
    /// Of the first light, if that is directional.
    std::optional<Mat4> shadowClipFromEye;
    double shadowWidth = 0; // Metres across the shadow map.

    /// The scene's own, or studio lights if it has none. `bounds` holds what is drawn, relative to the eye.
    static Lighting of(const Picture& picture, const Bounds& bounds);
};

} // namespace orrery
