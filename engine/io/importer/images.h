#pragma once

#include "engine/core/result.h"
#include "engine/core/shared_array.h"

#include <string_view>
#include <vector>

namespace orrery {

/// Rows from the top, of red, green, blue and alpha.
struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Fails for an image past `longestTextureSide`.
Result<Pixels> decodeImage(std::span<const std::uint8_t> file);
Bytes encodePng(const Pixels& pixels);
/// From the bytes of an image file. PNG and JPEG stay as they are; WebP, TGA, BMP, GIF, PSD, HDR and PNM become PNG.
Result<Bytes> asPngOrJpeg(std::string_view file);
/// A pattern that nobody takes for the real texture.
Bytes placeholderImage();

} // namespace orrery
