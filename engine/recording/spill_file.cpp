#include "engine/recording/spill_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <map>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

namespace orrery {

class SpillFile {
public:
    static std::shared_ptr<SpillFile> in(const std::filesystem::path& folder) {
        static std::mutex mutex;
        static std::weak_ptr<SpillFile> latest;
        const std::scoped_lock lock(mutex);
        auto file = latest.lock();
        if (!file || file->folder_ != folder)
            latest = file = std::make_shared<SpillFile>(folder);
        return file;
    }

    explicit SpillFile(std::filesystem::path folder) : folder_(std::move(folder)) {
        std::signal(SIGXFSZ, SIG_IGN); // A limit on the size of files is then an error, and not the end.
        std::error_code ignored;
        std::filesystem::create_directories(folder_, ignored);
        std::string name = folder_ / "recordings-XXXXXX";
        descriptor_ = mkostemp(name.data(), O_CLOEXEC);
        if (descriptor_ < 0)
            throw failure(errno, "written to");
        unlink(name.c_str());
    }

    SpillFile(const SpillFile&) = delete;
    SpillFile& operator=(const SpillFile&) = delete;

    /// Freeing gigabytes takes seconds, and the window may be the last to let go.
    ~SpillFile() { std::thread(close, descriptor_).detach(); }

    std::size_t take(std::size_t size) {
        const std::scoped_lock lock(mutex_);
        const auto unused = unused_.extract(size);
        return unused ? unused.mapped() : std::exchange(end_, end_ + size);
    }

    void giveBack(std::size_t start, std::size_t size) {
        const std::scoped_lock lock(mutex_);
        unused_.emplace(size, start);
    }

    /// `call` is `pread` or `pwrite`.
    template <class Call, class Byte>
    void transfer(Call call, std::size_t position, std::span<Byte> bytes, const char* verb) const {
        while (!bytes.empty()) {
            const ssize_t count = call(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(position));
            if (count < 0 && errno == EINTR)
                continue;
            if (count <= 0)
                throw failure(count < 0 ? errno : EIO, verb);
            position += static_cast<std::size_t>(count);
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        }
    }

private:
    std::system_error failure(int code, const std::string& verb) const {
        return {code, std::generic_category(), "its recording could not be " + verb + " " + folder_.string()};
    }

    std::filesystem::path folder_;
    int descriptor_ = -1;
    std::mutex mutex_;
    std::size_t end_ = 0;
    std::multimap<std::size_t, std::size_t> unused_; // Starts, by size.
};

SpillExtent::SpillExtent(const std::filesystem::path& folder, std::size_t leastBytes)
    : file_(SpillFile::in(folder)), size_(std::bit_ceil(std::max(leastBytes, std::size_t{16} << 20))),
      start_(file_->take(size_)) {}

SpillExtent::~SpillExtent() {
    file_->giveBack(start_, size_);
}

void SpillExtent::write(std::size_t offset, std::span<const std::byte> bytes) {
    file_->transfer(pwrite, start_ + offset, bytes, "written to");
}

void SpillExtent::read(std::size_t offset, std::span<std::byte> bytes) const {
    file_->transfer(pread, start_ + offset, bytes, "read back from");
}

} // namespace orrery
