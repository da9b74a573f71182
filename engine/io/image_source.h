#pragma once

#include <QBuffer>
#include <QImageReader>

#include <cstdint>
#include <span>

namespace orrery {

/// Reads an image file from bytes that outlive it.
class ImageSource {
public:
    explicit ImageSource(std::span<const std::uint8_t> file);

    /// Such as "png".
    QByteArray format() const { return reader_.format(); }
    /// From the header alone. Invalid if the bytes do not start an image.
    QSize size() const;
    /// Slow. Null if the image is damaged, or past `longestTextureSide`.
    QImage read(const QSize& scaledSize);

private:
    QBuffer buffer_;
    QImageReader reader_;
};

} // namespace orrery
