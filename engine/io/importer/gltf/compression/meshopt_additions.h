#pragma once

#include <cstdint>
#include <span>

/// What KHR_meshopt_compression adds to EXT_meshopt_compression, and meshoptimizer 0.18 cannot decode.
namespace orrery::gltf {

bool isVersionOneStream(std::span<const std::uint8_t> stream);
/// Fills `plain` with elements of `stride` bytes, a multiple of 4 up to 256. False if the stream is damaged.
bool decodeVersionOneStream(std::span<std::uint8_t> plain, std::size_t stride, std::span<const std::uint8_t> stream);

/// From YCoCg to RGBA, in place. An element has 4 or 8 bytes.
void decodeColorFilter(void* elements, std::size_t count, std::size_t stride);

} // namespace orrery::gltf
