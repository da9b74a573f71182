#pragma once

#include "viewer/render/gpu_meshes.h"
#include "viewer/render/gpu_textures.h"
#include "viewer/render/programs.h"

namespace orrery {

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
    Mat4 liftedClipFromEye; // A little nearer, so that a line shows on its own surface.
    double pixelRatio = 1;
};

} // namespace orrery
