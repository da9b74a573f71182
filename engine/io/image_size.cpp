#include "engine/io/image_size.h"

#include "engine/io/image_source.h"

namespace orrery {

Status checkImageSize(int width, int height) {
    if (std::max(width, height) > longestTextureSide)
        return fail("it has {} × {} pixels, and no side may have more than {}", width, height, longestTextureSide);
    return {};
}

Status checkImageSize(std::span<const std::uint8_t> file) {
    const QSize size = ImageSource(file).size();
    return checkImageSize(size.width(), size.height());
}

} // namespace orrery
