#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

namespace orrery {

class SpillFile;

/// A part of a nameless temporary file, which is used again once nobody holds it. The file goes with its last part, or
/// with the process. Any thread may use it. Failures are thrown as `std::system_error`.
class SpillExtent {
public:
    SpillExtent(const std::filesystem::path& folder, std::size_t leastBytes);
    SpillExtent(const SpillExtent&) = delete;
    SpillExtent& operator=(const SpillExtent&) = delete;
    ~SpillExtent();

    std::size_t size() const { return size_; }
    void write(std::size_t offset, std::span<const std::byte> bytes);
    void read(std::size_t offset, std::span<std::byte> bytes) const;

private:
    std::shared_ptr<SpillFile> file_;
    std::size_t size_;
    std::size_t start_;
};

} // namespace orrery
