#pragma once

#include "engine/core/result.h"

#include <cstdint>
#include <span>

namespace orrery {

/// The most pixels along either side of a texture.
inline constexpr int longestTextureSide = 16'384;

Status checkImageSize(int width, int height);
/// Reads only the header, since a small file can unpack to a vast image. Bytes that are no image pass.
Status checkImageSize(std::span<const std::uint8_t> file);

} // namespace orrery
