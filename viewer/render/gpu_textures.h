#pragma once

#include "viewer/render/draw_list.h"
#include "viewer/render/gl.h"
#include "viewer/render/mipmaps.h"
#include "viewer/render/picture_cache.h"
#include "viewer/render/texture_loading.h"

#include <future>
#include <map>

namespace orrery {

/// The images that the graphics card holds.
class GpuTextures {
public:
    GpuTextures(bool isSoftware, TextureLoading loading);

    /// Frees the images that have not been in a list for a while. `quick` filters more cheaply.
    void beginFrame(const DrawList& list, bool quick);
    /// To the map's own unit. An image that is on its way has no effect, and a broken one shows as a chequerboard.
    void bind(const Finish& finish, Map map);
    /// False in software, whose anisotropic filter leaves ragged edges.
    bool filtersAnisotropically() const { return anisotropy_ > 1; }

private:
    struct GpuTexture {
        gl::Texture texture;
        std::future<Mipmaps> decoding;
    };

    void startLoading(GpuTexture& held, const Bytes& file, Map map);
    void finishLoading(GpuTexture& held, Map map);
    GLuint samplerFor(const Sampling& sampling);

    TextureLoading loading_;
    int longestSide_;
    float anisotropy_ = 1;
    bool quick_ = false;
    // What this frame has spent on loading, in pixels.
    std::int64_t decodedPixels_ = 0;
    std::int64_t uploadedPixels_ = 0;
    PictureCache<GpuTexture> textures_;
    std::map<std::pair<Sampling, bool>, gl::Sampler> samplers_; // Also by whether it is quick.
};

} // namespace orrery
