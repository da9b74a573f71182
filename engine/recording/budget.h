#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace orrery {

/// `orrery` in the user's cache folder.
std::filesystem::path cacheFolder();

/// How much memory the recordings of the whole process may take.
struct RecordingBudget {
    std::size_t motion = std::size_t{256} << 20;      // Further frames and events go to a file.
    std::size_t checkpoints = std::size_t{384} << 20; // They are thinned out to fit, and one world gets half at most.
    std::size_t index = std::size_t{1} << 30;         // Of each recording, which stops there.
    std::filesystem::path folder = cacheFolder();     // Of that file.

    static RecordingBudget current();
    /// It holds for whatever is recorded from now on.
    static void set(RecordingBudget budget);
};

/// Counts memory against the budget for as long as it lives.
class MemoryCharge {
public:
    enum class Kind : std::uint8_t { Motion, Checkpoints };

    MemoryCharge(Kind kind, std::size_t bytes);
    MemoryCharge(const MemoryCharge&) = delete;
    MemoryCharge& operator=(const MemoryCharge&) = delete;
    ~MemoryCharge();

    static std::size_t total(Kind kind);
    std::size_t bytes() const { return bytes_; }

private:
    Kind kind_;
    std::size_t bytes_;
};

} // namespace orrery
