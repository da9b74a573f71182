#include "viewer/render/gpu_textures.h"

#include "engine/scene/attributes/maps.h"

#include <algorithm>
#include <utility>

namespace orrery {
namespace {

constexpr int longestSide = 4096;
constexpr int longestSideInSoftwareWindow = 2048;
constexpr std::int64_t mostPixelsDecodedInAFrame = 512 * 512;
constexpr std::int64_t mostPixelsUploadedInAFrame = 4096 * 2048;

/// The others only change how a surface reflects.
bool isSeen(Map map) {
    return map == Map::Color || map == Map::Emissive;
}

bool isSrgb(Map map) {
    return isSeen(map) || map == Map::SpecularTint || map == Map::Sheen;
}

Digest keyOf(const Bytes& file, Map map) {
    Hasher hasher;
    hasher.add(file.digest(), isSeen(map), isSrgb(map), map == Map::Normal);
    return hasher.digest();
}

Mipmaps neutral(Map map) {
    QImage pixel(1, 1, QImage::Format_RGBA8888);
    pixel.fill(map == Map::Normal ? QColor(128, 128, 255) : isSeen(map) ? QColor(170, 170, 170) : QColor(Qt::white));
    return {pixel};
}

Mipmaps placeholder(Map map) {
    if (!isSeen(map))
        return neutral(map);
    QImage board(64, 64, QImage::Format_RGBA8888);
    for (int y = 0; y < board.height(); ++y)
        for (int x = 0; x < board.width(); ++x)
            board.setPixel(x, y, (x / 8 + y / 8) % 2 == 0 ? qRgb(230, 80, 200) : qRgb(90, 90, 90));
    return {board};
}

/// To the texture that is bound.
void upload(const Mipmaps& levels, Map map) {
    GLint level = 0;
    for (const QImage& image : levels)
        glTexImage2D(GL_TEXTURE_2D, level++, isSrgb(map) ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width(), image.height(), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.constBits());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, level - 1);
    gl::requireMemory();
}

GLint wrapOf(TextureWrap wrap) {
    return wrap == TextureWrap::Clamp ? GL_CLAMP_TO_EDGE : wrap == TextureWrap::Mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

} // namespace

GpuTextures::GpuTextures(bool isSoftware, TextureLoading loading)
    : loading_(std::move(loading)),
      longestSide_(std::min(isSoftware && loading_.start ? longestSideInSoftwareWindow : longestSide,
                            gl::integer(GL_MAX_TEXTURE_SIZE))) {
    if (!isSoftware && gl::hasExtension("GL_EXT_texture_filter_anisotropic"))
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &anisotropy_);
}

void GpuTextures::beginFrame(const DrawList& list, bool quick) {
    quick_ = quick;
    decodedPixels_ = 0;
    uploadedPixels_ = 0;
    textures_.nextFrame();
    for (const auto& [digest, finish] : list.finishes)
        for (const Map map : allMaps)
            if (const Bytes& image = finish.map(map).image; !image.empty())
                textures_.keep(keyOf(image, map));
}

void GpuTextures::bind(const Finish& finish, Map map) {
    const PlacedMap& placed = finish.map(map);
    const auto [held, isNew] = textures_.obtain(keyOf(placed.image, map));
    gl::bind(static_cast<GLuint>(map), GL_TEXTURE_2D, held.texture.name(), samplerFor(placed.sampling));
    if (isNew)
        startLoading(held, placed.image, map);
    if (held.decoding.valid() && held.decoding.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        finishLoading(held, map);
}

void GpuTextures::startLoading(GpuTexture& held, const Bytes& file, Map map) {
    const auto decode = std::make_shared<std::packaged_task<Mipmaps()>>(
        [file, map, side = longestSide_] { return decodeMipmaps(file, isSrgb(map), side); });
    held.decoding = decode->get_future();
    upload(neutral(map), map);
    if (const std::int64_t pixels = pixelsIn(file);
        !loading_.start || decodedPixels_ + pixels <= mostPixelsDecodedInAFrame) {
        decodedPixels_ += pixels;
        return (*decode)();
    }
    loading_.start([decode] { (*decode)(); });
}

void GpuTextures::finishLoading(GpuTexture& held, Map map) {
    if (loading_.drawAgain && uploadedPixels_ >= mostPixelsUploadedInAFrame)
        return loading_.drawAgain();
    Mipmaps levels = held.decoding.get();
    if (levels.empty())
        levels = placeholder(map);
    upload(levels, map);
    uploadedPixels_ += std::int64_t{levels.front().width()} * levels.front().height();
}

GLuint GpuTextures::samplerFor(const Sampling& sampling) {
    const auto [entry, isNew] = samplers_.try_emplace({sampling, quick_});
    const GLuint sampler = entry->second.name();
    if (!isNew)
        return sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrapOf(sampling.wrapU));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrapOf(sampling.wrapV));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, sampling.pixelated ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, quick_ ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    // Some drivers blur enlarged pixels when they filter anisotropically.
    if (anisotropy_ > 1 && !quick_ && !sampling.pixelated)
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, anisotropy_);
    return sampler;
}

} // namespace orrery
