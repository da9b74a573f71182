#include "engine/io/importer/gltf/compression/meshopt_additions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace orrery::gltf {
namespace {

using Stream = std::span<const std::uint8_t>;

constexpr std::size_t groupSize = 16;
constexpr std::size_t largestBlock = 256;
constexpr std::size_t channelSize = 4;

/// The differences in one byte of each element of a block.
using Plane = std::array<std::uint8_t, largestBlock>;

/// Gives zeros past the end, so that one check at the end is enough.
class Cursor {
public:
    explicit Cursor(Stream stream) : stream_(stream) {}

    std::uint8_t at(std::size_t place) const { return place < stream_.size() ? stream_[place] : std::uint8_t{0}; }
    /// Gives the place of the first of them.
    std::size_t skip(std::size_t bytes) { return (place_ += bytes) - bytes; }
    std::uint8_t next() { return at(skip(1)); }
    /// Of the two-bit codes that start at `place`.
    unsigned code(std::size_t place, std::size_t index) const { return at(place + index / 4) >> index % 4 * 2 & 3U; }
    bool isAtEnd() const { return place_ == stream_.size(); }

private:
    Stream stream_;
    std::size_t place_ = 0;
};

/// A field of all ones stands for a whole byte, which follows the fields.
void readGroup(Cursor& cursor, unsigned bits, std::span<std::uint8_t> group) {
    const std::size_t fields = cursor.skip(groupSize * bits / 8);
    const unsigned ones = (1U << bits) - 1;
    for (std::size_t index = 0; index < groupSize; ++index) {
        const std::size_t first = index * bits;
        const std::size_t shift = bits == 1 ? first % 8 : 8 - bits - first % 8;
        const unsigned field = cursor.at(fields + first / 8) >> shift & ones;
        group[index] = field == ones && bits < 8 ? cursor.next() : static_cast<std::uint8_t>(field);
    }
}

Plane readPlane(Cursor& cursor, unsigned control, std::size_t count) {
    constexpr unsigned allZero = 2;
    constexpr unsigned verbatim = 3;
    constexpr std::array widths{0U, 1U, 2U, 4U, 8U};
    Plane plane{};
    if (control == verbatim) {
        std::generate_n(plane.begin(), count, [&] { return cursor.next(); });
    } else if (control != allZero) {
        const std::size_t groups = (count + groupSize - 1) / groupSize;
        const std::size_t codes = cursor.skip((groups + 3) / 4);
        for (std::size_t group = 0; group < groups; ++group)
            if (const unsigned bits = widths[control + cursor.code(codes, group)]; bits > 0)
                readGroup(cursor, bits, std::span(plane).subspan(group * groupSize));
    }
    return plane;
}

/// Adds zigzag numbers of `bits` each, with no carry from one to the next.
std::uint32_t addLanes(std::uint32_t word, std::uint32_t differences, unsigned bits) {
    const std::uint32_t ones = (1U << bits) - 1;
    std::uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const std::uint32_t zigzag = differences >> shift & ones;
        const std::uint32_t step = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
        sum |= (((word >> shift) + step) & ones) << shift;
    }
    return sum;
}

/// How four bytes of an element follow from those of the one before.
struct Channel {
    static constexpr unsigned byBytes = 0;
    static constexpr unsigned byPairs = 1;
    static constexpr unsigned byBits = 2; // With a rotation in the upper half of the byte.

    std::uint8_t mode = byBytes;
    std::uint32_t word = 0;

    bool isValid() const { return mode <= byPairs || mode % 16 == byBits; }
    void advance(std::uint32_t difference) {
        word = mode <= byPairs ? addLanes(word, difference, 8U << mode) : word ^ std::rotr(difference, mode / 16);
    }
};

void readBlock(Cursor& cursor, std::span<Channel> channels, std::span<std::uint8_t> block) {
    const std::size_t stride = channels.size() * channelSize;
    const std::size_t count = block.size() / stride;
    const std::size_t controls = cursor.skip(channels.size());
    for (std::size_t offset = 0; offset < stride; offset += channelSize) {
        std::array<std::uint32_t, largestBlock> differences{};
        for (std::size_t byte = 0; byte < channelSize; ++byte) {
            const Plane plane = readPlane(cursor, cursor.code(controls, offset + byte), count);
            for (std::size_t element = 0; element < count; ++element)
                differences[element] |= std::uint32_t{plane[element]} << 8 * byte;
        }
        Channel& channel = channels[offset / channelSize];
        for (std::size_t element = 0; element < count; ++element) {
            channel.advance(differences[element]);
            std::memcpy(&block[element * stride + offset], &channel.word, channelSize);
        }
    }
}

/// The highest bit of alpha that is set tells how many bits the components have.
template <class Component>
void decodeColors(std::span<std::uint8_t> bytes) {
    using Signed = std::make_signed_t<Component>;
    constexpr double full = std::numeric_limits<Component>::max();
    std::array<Component, 4> color{};
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(color)) {
        std::memcpy(color.data(), &bytes[at], sizeof(color));
        const int luma = color[0];
        const auto orange = static_cast<Signed>(color[1]);
        const auto green = static_cast<Signed>(color[2]);
        const int largest = (1 << std::bit_width(color[3] | 1U)) - 1;
        const int alpha = (color[3] << 1 & largest) | (color[3] & 1);
        std::ranges::transform(std::array{luma + orange - green, luma + green, luma - orange - green, alpha},
                               color.begin(), [&](int level) {
                                   return static_cast<Component>(
                                       std::lround(std::clamp(level, 0, largest) * full / largest));
                               });
        std::memcpy(&bytes[at], color.data(), sizeof(color));
    }
}

} // namespace

bool isVersionOneStream(Stream stream) {
    return !stream.empty() && stream.front() == 0xA1;
}

bool decodeVersionOneStream(std::span<std::uint8_t> plain, std::size_t stride, Stream stream) {
    std::vector<Channel> channels(stride / channelSize);
    const std::size_t tailSize = stride + channels.size();
    const std::size_t paddedTailSize = std::max<std::size_t>(tailSize, 24);
    if (stream.size() <= paddedTailSize)
        return false;
    const Stream tail = stream.last(tailSize);
    for (std::size_t index = 0; index < channels.size(); ++index) {
        std::memcpy(&channels[index].word, &tail[index * channelSize], channelSize);
        channels[index].mode = tail[stride + index];
    }
    if (!std::ranges::all_of(channels, &Channel::isValid))
        return false;

    Cursor cursor(stream.subspan(1, stream.size() - 1 - paddedTailSize));
    const std::size_t blockSize = stride * std::min(8192 / stride / groupSize * groupSize, largestBlock);
    for (std::size_t start = 0; start < plain.size(); start += blockSize)
        readBlock(cursor, channels, plain.subspan(start, std::min(blockSize, plain.size() - start)));
    return cursor.isAtEnd();
}

void decodeColorFilter(void* elements, std::size_t count, std::size_t stride) {
    const std::span bytes(static_cast<std::uint8_t*>(elements), count * stride);
    if (stride == 4)
        decodeColors<std::uint8_t>(bytes);
    else
        decodeColors<std::uint16_t>(bytes);
}

} // namespace orrery::gltf
