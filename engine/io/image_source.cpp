#include "engine/io/image_source.h"

#include "engine/io/image_size.h"

#include <mutex>

namespace orrery {
namespace {

/// Of the largest texture, at four channels of 16 bits.
constexpr int mostMebibytes = 8 * (longestTextureSide / 1024) * (longestTextureSide / 1024);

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
    if (scaledSize != whole)
        reader_.setScaledSize(scaledSize);
    return reader_.read();
}

} // namespace orrery
