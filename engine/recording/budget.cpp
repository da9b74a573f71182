#include "engine/recording/budget.h"

#include <array>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <utility>

namespace orrery {
namespace {

struct SharedBudget {
    std::mutex mutex;
    RecordingBudget budget;
};

SharedBudget& sharedBudget() {
    static SharedBudget shared;
    return shared;
}

std::atomic<std::size_t>& totalOf(MemoryCharge::Kind kind) {
    static std::array<std::atomic<std::size_t>, 2> totals{};
    return totals[static_cast<std::size_t>(kind)];
}

std::filesystem::path pathIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value ? value : "";
}

} // namespace

std::filesystem::path cacheFolder() {
    if (const auto cache = pathIn("XDG_CACHE_HOME"); cache.is_absolute())
        return cache / "orrery";
    const auto home = pathIn("HOME");
    return home.is_absolute() ? home / ".cache/orrery" : "/var/tmp";
}

RecordingBudget RecordingBudget::current() {
    const std::scoped_lock lock(sharedBudget().mutex);
    return sharedBudget().budget;
}

void RecordingBudget::set(RecordingBudget budget) {
    const std::scoped_lock lock(sharedBudget().mutex);
    sharedBudget().budget = std::move(budget);
}

MemoryCharge::MemoryCharge(Kind kind, std::size_t bytes) : kind_(kind), bytes_(bytes) {
    totalOf(kind_) += bytes_;
}

MemoryCharge::~MemoryCharge() {
    totalOf(kind_) -= bytes_;
}

std::size_t MemoryCharge::total(Kind kind) {
    return totalOf(kind);
}

} // namespace orrery
