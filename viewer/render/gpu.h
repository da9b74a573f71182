#pragma once

#include "viewer/render/gpu_meshes.h"
#include "viewer/render/gpu_textures.h"
#include "viewer/render/programs.h"

#include <algorithm>

namespace orrery {

/// The texture units after those of a material's maps.
enum TextureUnit : std::uint8_t { SunShadowsUnit = allMaps.size(), SunDepthsUnit, LampShadowsUnit, CrevicesUnit };

/// What one context holds from frame to frame, and every pass draws with.
struct Gpu {
    GpuTextures textures;
    GpuMeshes meshes;
    Programs programs;
};

/// What the passes of one image have in common.
struct Canvas {
    Gpu& gpu;
    const Picture& picture;
    const DrawList& list;
    Mat4 clipFromEye;
    glm::ivec2 size; // In device pixels.
    double pixelRatio = 1;

    /// How fast the z of clip space falls with distance. It is 0 in a perspective without a far limit.
    double depthPerMetre() const { return -(clipFromEye * Vec4(picture.view.forward(), 0)).z; }
    /// A little nearer, so that a line shows on its own surface.
    Mat4 liftedClipFromEye() const {
        Mat4 nearer = clipFromEye;
        nearer[3].z += picture.view.orthographic ? std::max(0.004 * picture.view.focus * depthPerMetre(), 1e-6)
                                                 : 0.002 * nearer[3].z;
        return nearer;
    }
};

} // namespace orrery
