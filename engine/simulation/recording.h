#pragma once

#include "engine/simulation/world_spec.h"

#include <condition_variable>
#include <deque>

namespace orrery {

/// By body of the spec.
using Colliders = std::vector<std::shared_ptr<const Collider>>;

/// The steps of one world from step 0 on. One thread appends while any others read; a frame never changes.
class Recording {
public:
    static constexpr std::size_t mostBytes = std::size_t{4} << 30;

    struct Failure {
        std::string cause;
        std::size_t body = noIndex;
    };

    /// Without dynamic bodies nothing needs recording, so every step is there from the start.
    void begin(Colliders colliders, bool hasDynamicBodies);
    /// Ignores a step that it already has.
    void append(std::int64_t step, const Frame& frame);
    /// What was recorded stays.
    void stop(Failure failure);

    /// -1 before the first.
    std::int64_t lastStep() const;
    /// Null if the step is not recorded.
    std::shared_ptr<const Frame> frame(std::int64_t step) const;
    /// Null before `begin`.
    std::shared_ptr<const Colliders> colliders() const;
    std::optional<Failure> failure() const;
    std::size_t bytes() const;
    /// Whether it has the step, or never will.
    bool isSettled(std::int64_t step) const;
    void waitUntilSettled(std::int64_t step) const;

private:
    std::int64_t lastStepLocked() const;

    mutable std::mutex mutex_;
    mutable std::condition_variable grown_;
    std::shared_ptr<const Colliders> colliders_;
    std::deque<std::shared_ptr<const Frame>> frames_;
    bool isEndless_ = false;
    std::size_t bytes_ = 0;
    std::optional<Failure> failure_;
};

} // namespace orrery
