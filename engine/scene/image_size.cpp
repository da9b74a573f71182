#include "engine/scene/image_size.h"

#include <algorithm>

namespace orrery {
namespace {

using File = std::span<const std::uint8_t>;

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

/// Most significant byte first. Zero past the end of the file.
std::uint32_t numberAt(File file, std::size_t offset, std::size_t bytes) {
    std::uint32_t number = 0;
    if (offset + bytes <= file.size())
        for (const std::uint8_t byte : file.subspan(offset, bytes))
            number = number << 8 | byte;
    return number;
}

Size jpegSize(File file) {
    for (std::size_t segment = 2; numberAt(file, segment, 1) == 0xFF;) {
        const std::uint32_t marker = numberAt(file, segment + 1, 1);
        const bool startsFrame = marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (startsFrame)
            return {numberAt(file, segment + 7, 2), numberAt(file, segment + 5, 2)};
        const bool isPadding = marker == 0xFF;
        segment += isPadding ? 1 : 2 + numberAt(file, segment + 2, 2);
    }
    return {};
}

Size sizeOf(File file) {
    constexpr std::uint32_t pngSignature = 0x8950'4E47;
    constexpr std::uint32_t jpegSignature = 0xFFD8;
    if (numberAt(file, 0, 4) == pngSignature)
        return {numberAt(file, 16, 4), numberAt(file, 20, 4)};
    return numberAt(file, 0, 2) == jpegSignature ? jpegSize(file) : Size{};
}

} // namespace

Status checkImageSize(std::span<const std::uint8_t> file) {
    if (const auto [width, height] = sizeOf(file); std::max(width, height) > longestTextureSide)
        return fail("it has {} × {} pixels, and no side may have more than {}", width, height, longestTextureSide);
    return {};
}

} // namespace orrery
