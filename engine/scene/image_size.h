#pragma once

#include "engine/core/result.h"

#include <cstdint>
#include <span>

namespace orrery {

/// The most pixels along either side of a texture.
inline constexpr std::uint32_t longestTextureSide = 16'384;

/// Reads only the header of a PNG or JPEG file, since a small file can unpack to a vast image. Other bytes pass.
Status checkImageSize(std::span<const std::uint8_t> file);

} // namespace orrery
