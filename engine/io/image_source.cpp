#include "engine/io/image_source.h"

#include "engine/io/image_size.h"

#include <mutex>

namespace orrery {
namespace {

/// Of the largest texture, at four channels of 16 bits.
constexpr int mostMebibytes = 8 * (longestTextureSide / 1024) * (longestTextureSide / 1024);

/// Qt would weigh colours by alpha, which blackens a map whose alpha is unused or means something else.
QImage scaledByChannel(QImage image, const QSize& size) {
    image.convertTo(QImage::Format_RGBA8888);
    image.reinterpretAsFormat(QImage::Format_RGBA8888_Premultiplied);
    image = image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    image.reinterpretAsFormat(QImage::Format_RGBA8888);
    return image;
}

} // namespace

ImageSource::ImageSource(std::span<const std::uint8_t> file) {
    buffer_.setData(QByteArray::fromRawData(reinterpret_cast<const char*>(file.data()), std::ssize(file)));
    reader_.setDevice(&buffer_);
}

QSize ImageSource::size() const {
    // A drawing can name other files, which Qt would read.
    return format().startsWith("svg") ? QSize() : reader_.size();
}

QImage ImageSource::read(const QSize& scaledSize) {
    // Qt's own limit refuses an 8K image, unless it is of a kind that can be shrunk row by row.
    static std::once_flag raised;
    std::call_once(raised, [] { QImageReader::setAllocationLimit(mostMebibytes); });

    const QSize whole = size();
    if (!whole.isValid() || !checkImageSize(whole.width(), whole.height()))
        return {};
    if (scaledSize == whole)
        return reader_.read();
    if (const QImage::Format kind = reader_.imageFormat();
        kind == QImage::Format_Indexed8 || kind == QImage::Format_RGBA64)
        return scaledByChannel(reader_.read(), scaledSize);
    reader_.setScaledSize(scaledSize);
    return reader_.read();
}

} // namespace orrery
