#pragma once

#include "viewer/render/draw_list.h"
#include "viewer/render/lighting.h"

namespace orrery {

/// What each shadow map covers. The members that shadows.glsl reads have the names of its uniforms.
struct ShadowPlan {
    int sunMapSize = 0;
    /// The maps of each sun cover more and more of the view. Its last entry in `cascades` repeats up to
    /// `mostCascades`, so that zooming needs no new shader.
    std::size_t cascadeCount = 1;
    std::size_t mostCascades = 1;
    std::vector<Mat4> sunFromEye;
    std::vector<Vec4f> cascades;
    std::vector<Mat4> sunClipFromEye;

    int lampMapSize = 0;
    std::vector<Vec4f> lampMaps;
    std::vector<Mat4> lampClipFromEye;

    /// Covers what is on screen. `quick` makes do with fewer and smaller maps.
    static ShadowPlan of(const Lighting& lighting, const View& view, const Reach& reach, bool quick);
};

} // namespace orrery
