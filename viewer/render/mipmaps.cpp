#include "viewer/render/mipmaps.h"

#include "engine/io/image_source.h"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <new>

namespace orrery {
namespace {

/// Between sRGB bytes and linear light in whole steps.
struct SrgbTables {
    static constexpr int steps = 8192;

    SrgbTables() {
        for (std::size_t byte = 0; byte < light.size(); ++byte)
            light[byte] = static_cast<unsigned>(
                std::lround(steps * convertSRGBToLinear(glm::dvec3(static_cast<double>(byte) / 255)).x));
        for (std::size_t step = 0; step < bytes.size(); ++step)
            bytes[step] = static_cast<uchar>(
                std::lround(255 * convertLinearToSRGB(glm::dvec3(static_cast<double>(step) / steps), 2.4).x));
    }

    std::array<unsigned, 256> light{};
    std::array<uchar, steps + 1> bytes{};
};

QImage halved(const QImage& image, bool isSrgb) {
    static const SrgbTables srgb;
    QImage half(std::max(image.width() / 2, 1), std::max(image.height() / 2, 1), QImage::Format_RGBA8888);
    if (half.isNull())
        throw std::bad_alloc();
    const int toRight = image.width() > 1 ? 4 : 0;
    for (int y = 0; y < half.height(); ++y) {
        const uchar* upper = image.constScanLine(2 * y);
        const uchar* lower = image.constScanLine(std::min(2 * y + 1, image.height() - 1));
        uchar* row = half.scanLine(y);
        for (int byte = 0, end = 4 * half.width(); byte < end; ++byte) {
            const int channel = byte % 4;
            const int left = 2 * byte - channel;
            const uchar a = upper[left], b = upper[left + toRight], c = lower[left], d = lower[left + toRight];
            row[byte] = isSrgb && channel < 3
                            ? srgb.bytes[(srgb.light[a] + srgb.light[b] + srgb.light[c] + srgb.light[d] + 2) / 4]
                            : static_cast<uchar>((a + b + c + d + 2) / 4);
        }
    }
    return half;
}

} // namespace

std::int64_t pixelsIn(const Bytes& file) {
    const QSize size = ImageSource(file.items()).size();
    return size.isValid() ? std::int64_t{size.width()} * size.height() : 0;
}

Mipmaps decodeMipmaps(const Bytes& file, bool isSrgb, int longestSide) {
    ImageSource source(file.items());
    Mipmaps levels{
        source.read(source.size().boundedTo({longestSide, longestSide})).convertToFormat(QImage::Format_RGBA8888)};
    while (levels.back().width() > 1 || levels.back().height() > 1)
        levels.push_back(halved(levels.back(), isSrgb));
    return levels.back().isNull() ? Mipmaps() : levels;
}

} // namespace orrery
