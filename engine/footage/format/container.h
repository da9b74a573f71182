#pragma once

#include "engine/core/result.h"
#include "engine/footage/format/wire.h"

#include <map>
#include <memory>

/// As much of MCAP as a capture needs.
namespace orrery::captured {

/// A file that any thread may read at any place, also while another program appends to it.
class OpenFile {
public:
    static Result<std::shared_ptr<const OpenFile>> open(const std::string& path);
    OpenFile(std::string path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile();

    const std::string& path() const { return path_; }
    std::uint64_t size() const;
    /// Whether its path now leads to another file.
    bool isDisplaced() const;
    /// Throws `Unreadable` unless it has them all.
    void read(std::uint64_t offset, std::span<std::byte> bytes) const;

private:
    std::string path_;
    int descriptor_;
};

enum class Topic : std::uint8_t { World, Shape, Body, Joint, Remove, Step, Query, Log, Value, Drawing };

using Channels = std::map<std::uint16_t, Topic>;

/// Where the bytes of a message lie.
struct Message {
    Topic topic = Topic::World;
    std::uint64_t offset = 0;
    std::size_t size = 0;

    /// Of the record around it.
    std::uint64_t start() const;
    std::uint64_t end() const { return offset + size; }
};

/// Goes through the messages of a file, as far as they are whole. What makes no sense throws `Unreadable`.
class MessageScanner {
public:
    /// From the start of the file.
    explicit MessageScanner(std::shared_ptr<const OpenFile> file) : file_(std::move(file)) {}
    /// From a record that another has found.
    MessageScanner(std::shared_ptr<const OpenFile> file, std::uint64_t start, Channels channels)
        : file_(std::move(file)), channels_(std::move(channels)), position_(start) {}

    /// Nothing if no more of them are whole before that offset.
    std::optional<Message> next(std::uint64_t end);
    /// They last until the next call of either.
    ByteSpan bytesAt(std::uint64_t offset, std::size_t size);

    /// Of the next record.
    std::uint64_t position() const { return position_; }
    /// Whether it has met the end that a recorder writes.
    bool isClosed() const { return isClosed_; }
    const Channels& channels() const { return channels_; }

private:
    bool passMagic();
    void readHeader(Wire wire) const;
    void readChannel(Wire wire);
    /// Its records follow as if it were not there.
    bool enterChunk();

    std::shared_ptr<const OpenFile> file_;
    Channels channels_;
    std::uint64_t position_ = 0;
    std::uint64_t end_ = 0;
    bool isClosed_ = false;
    std::vector<std::byte> buffer_;
    std::uint64_t buffered_ = 0; // The offset of that.
};

} // namespace orrery::captured
