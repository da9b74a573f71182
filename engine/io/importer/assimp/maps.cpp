#include "engine/io/importer/assimp/maps.h"

#include "engine/io/image_size.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/images.h"
#include "engine/scene/attributes/material.h"

#include <algorithm>
#include <array>

namespace orrery::assimp {
namespace {

using Pixel = std::array<std::uint8_t, 4>;

/// One white pixel in place of an image that is missing or damaged.
Pixels decodeOrWhite(const Bytes& image) {
    return decodeImage(image.items()).value_or(Pixels{1, 1, {255, 255, 255, 255}});
}

/// Repeats the image.
Pixel pixelAt(const Pixels& image, int x, int y) {
    const auto index = std::size_t((y + image.height) % image.height) * std::size_t(image.width) +
                       std::size_t((x + image.width) % image.width);
    Pixel pixel{};
    std::copy_n(&image.rgba[4 * index], 4, pixel.begin());
    return pixel;
}

Bytes paint(int width, int height, const auto& pixelFor) {
    Pixels result{width, height};
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            std::ranges::copy(pixelFor(x, y), std::back_inserter(result.rgba));
    return encodePng(result);
}

/// At the size of the larger.
Bytes combine(const Pixels& a, const Pixels& b, const auto& mix) {
    const int width = std::max(a.width, b.width);
    const int height = std::max(a.height, b.height);
    return paint(width, height, [&](int x, int y) {
        const auto of = [&](const Pixels& image) {
            return pixelAt(image, x * image.width / width, y * image.height / height);
        };
        return mix(of(a), of(b));
    });
}

std::uint8_t brightness(const Pixel& pixel) {
    return static_cast<std::uint8_t>((pixel[0] + pixel[1] + pixel[2]) / 3);
}

/// The share of the pixels that pass the test.
double shareOf(const Pixels& image, const auto& passes) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4)
        if (passes(&image.rgba[at]))
            ++count;
    return 4 * double(count) / double(image.rgba.size());
}

double shareWithAlpha(const Pixels& image, int least, int most) {
    return shareOf(image, [&](const std::uint8_t* pixel) { return pixel[3] >= least && pixel[3] <= most; });
}

} // namespace

Result<Bytes> embeddedImage(const aiTexture& texture) {
    if (texture.mHeight == 0)
        return asPngOrJpeg({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
    if (texture.mWidth == 0 || std::max(texture.mWidth, texture.mHeight) > unsigned{longestTextureSide})
        return fail("it is {} by {} pixels", texture.mWidth, texture.mHeight);
    Pixels pixels{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)};
    for (const aiTexel& texel : listOf(texture.pcData, texture.mWidth * texture.mHeight))
        pixels.rgba.insert(pixels.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
    return encodePng(pixels);
}

Bytes withOpacity(const Bytes& colors, const Bytes& opacity) {
    if (colors == opacity)
        return colors;
    const Pixels mask = decodeOrWhite(opacity);
    const bool hasAlpha = shareWithAlpha(mask, 0, 254) > 0;
    return combine(decodeOrWhite(colors), mask, [&](const Pixel& color, const Pixel& cover) {
        return Pixel{color[0], color[1], color[2], hasAlpha ? cover[3] : brightness(cover)};
    });
}

AlphaMode alphaModeOf(const Bytes& image) {
    const bool isJpeg = !image.empty() && image[0] == 0xFF;
    if (image.empty() || isJpeg)
        return AlphaMode::Opaque;
    const Pixels pixels = decodeOrWhite(image);
    // An alpha channel that is clear all over was not meant as one.
    if (shareWithAlpha(pixels, 0, 247) == 0 || shareWithAlpha(pixels, 1, 255) == 0)
        return AlphaMode::Opaque;
    return shareWithAlpha(pixels, 8, 247) < 0.1 ? AlphaMode::Mask : AlphaMode::Blend;
}

Bytes packMetalAndRough(const Bytes& metal, const Bytes& rough) {
    if (metal == rough)
        return metal;
    return combine(decodeOrWhite(metal), decodeOrWhite(rough), [](const Pixel& metalness, const Pixel& roughness) {
        return Pixel{255, brightness(roughness), brightness(metalness), 255};
    });
}

Bytes asNormalMap(const Bytes& bumps) {
    const Pixels heights = decodeOrWhite(bumps);
    const auto isBlue = [](const std::uint8_t* pixel) { return pixel[2] > std::min(pixel[0], pixel[1]) + 32; };
    if (bumps.empty() || shareOf(heights, isBlue) > 0.5)
        return bumps;
    constexpr double depth = 4; // From black to white, in pixels.
    return paint(heights.width, heights.height, [&](int x, int y) {
        const auto at = [&](int right, int down) { return brightness(pixelAt(heights, x + right, y + down)) / 255.0; };
        const Vec3 normal = normalize(Vec3(at(-1, 0) - at(1, 0), at(0, 1) - at(0, -1), 2 / depth));
        const glm::u8vec3 color(round(127.5 * (normal + 1.0)));
        return Pixel{color.r, color.g, color.b, 255};
    });
}

} // namespace orrery::assimp
