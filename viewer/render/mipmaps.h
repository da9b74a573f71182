#pragma once

#include "engine/core/shared_array.h"

#include <QImage>

namespace orrery {

/// An image in RGBA, and then halved again and again down to one pixel.
using Mipmaps = std::vector<QImage>;

/// From the file's header alone; 0 if that cannot be read.
std::int64_t pixelsIn(const Bytes& file);
/// Empty if the bytes are not an image. A side that is too long is shrunk. `isSrgb` averages light instead of numbers.
Mipmaps decodeMipmaps(const Bytes& file, bool isSrgb, int longestSide);

} // namespace orrery
