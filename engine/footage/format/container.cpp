#include "engine/footage/format/container.h"

#include "engine/footage/format/limits.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace orrery::captured {
namespace {

constexpr std::string_view magic = "\x89MCAP0\r\n";
constexpr std::string_view profile = "orrery";
constexpr std::string_view encoding = "orrery.1";
constexpr std::array<std::string_view, 10> topicNames{"world", "shape", "body", "joint", "remove",
                                                      "step",  "query", "log",  "value", "drawing"};

namespace opcode {
constexpr std::uint8_t header = 0x01;
constexpr std::uint8_t footer = 0x02;
constexpr std::uint8_t channel = 0x04;
constexpr std::uint8_t message = 0x05;
constexpr std::uint8_t chunk = 0x06;
constexpr std::uint8_t dataEnd = 0x0F;
} // namespace opcode

constexpr std::size_t recordHeadSize = 9;
constexpr std::size_t messageHeadSize = 22;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

} // namespace

Result<std::shared_ptr<const OpenFile>> OpenFile::open(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return fail("{}", lastSystemError());
    auto file = std::make_shared<const OpenFile>(path, descriptor);
    if (struct stat status{}; fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return fail("a capture must be a regular file");
    return file;
}

OpenFile::~OpenFile() {
    close(descriptor_);
}

std::uint64_t OpenFile::size() const {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool OpenFile::isDisplaced() const {
    struct stat own{};
    struct stat named{};
    return fstat(descriptor_, &own) == 0 && stat(path_.c_str(), &named) == 0 &&
           (own.st_ino != named.st_ino || own.st_dev != named.st_dev);
}

void OpenFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count =
            TEMP_FAILURE_RETRY(pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset)));
        if (count < 0)
            throw Unreadable("{} cannot be read: {}", path_, lastSystemError());
        if (count == 0)
            throw Unreadable("{} has been overwritten", path_);
        offset += static_cast<std::uint64_t>(count);
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

std::uint64_t Message::start() const {
    return offset - recordHeadSize - messageHeadSize;
}

std::optional<Message> MessageScanner::next(std::uint64_t end) {
    end_ = end;
    if (position_ == 0 && !passMagic())
        return std::nullopt;
    while (!isClosed_ && position_ + recordHeadSize <= end_) {
        Wire head(bytesAt(position_, recordHeadSize));
        const auto code = head.raw<std::uint8_t>();
        const auto size = head.raw<std::uint64_t>();
        const std::uint64_t content = position_ + recordHeadSize;
        if (code == 0 || (code == opcode::header) != (position_ == magic.size()))
            throw Unreadable("it is damaged");
        if (code == opcode::chunk) {
            if (!enterChunk())
                break;
            continue;
        }
        if (size > longestMessage)
            throw Unreadable("it is damaged, or has a message of more than {} MiB", longestMessage >> 20);
        if (content + size > end_)
            break;

        auto topic = channels_.end();
        if (code == opcode::header)
            readHeader(Wire(bytesAt(content, size)));
        else if (code == opcode::channel)
            readChannel(Wire(bytesAt(content, size)));
        else if (code == opcode::message && size >= messageHeadSize)
            topic = channels_.find(Wire(bytesAt(content, 2)).raw<std::uint16_t>());
        isClosed_ = code == opcode::dataEnd || code == opcode::footer;
        position_ = content + size;
        if (topic != channels_.end())
            return Message{topic->second, content + messageHeadSize, size - messageHeadSize};
    }
    return std::nullopt;
}

ByteSpan MessageScanner::bytesAt(std::uint64_t offset, std::size_t size) {
    constexpr std::uint64_t ahead = 16 << 10;
    if (offset < buffered_ || offset + size > buffered_ + buffer_.size()) {
        buffered_ = std::numeric_limits<std::uint64_t>::max(); // In case the read fails.
        buffer_.resize(std::max(size, std::min(size + ahead, end_ - offset)));
        file_->read(offset, buffer_);
        buffered_ = offset;
    }
    return std::span(buffer_).subspan(offset - buffered_, size);
}

bool MessageScanner::passMagic() {
    const ByteSpan start = bytesAt(0, std::min(magic.size(), end_));
    if (!std::ranges::equal(start, std::as_bytes(std::span(magic)).first(start.size())))
        throw Unreadable("it is not an MCAP file");
    position_ = start.size() == magic.size() ? magic.size() : 0;
    return position_ > 0;
}

void MessageScanner::readHeader(Wire wire) const {
    if (const std::string found = wire.text(); found != profile)
        throw Unreadable("it is an MCAP file with the profile \"{}\", which no recorder of Orrery's writes",
                         found.substr(0, 40));
}

void MessageScanner::readChannel(Wire wire) {
    const auto id = wire.raw<std::uint16_t>();
    wire.raw<std::uint16_t>(); // Its schema.
    const auto* topic = std::ranges::find(topicNames, wire.text());
    const std::string found = wire.text();
    if (found.starts_with("orrery.") && found != encoding)
        throw Unreadable("it has the format {}, which needs a newer Orrery", found.substr(0, 40));
    if (found == encoding && topic != topicNames.end())
        channels_.emplace(id, static_cast<Topic>(topic - topicNames.begin()));
}

bool MessageScanner::enterChunk() {
    constexpr std::size_t beforeCompression = recordHeadSize + 28;
    constexpr std::size_t headSize = beforeCompression + 12;
    if (position_ + headSize > end_)
        return false;
    if (Wire(bytesAt(position_ + beforeCompression, 4)).raw<std::uint32_t>() != 0)
        throw Unreadable("its chunks are compressed; `mcap decompress` makes a file that Orrery reads");
    position_ += headSize;
    return true;
}

} // namespace orrery::captured
