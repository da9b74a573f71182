#include "viewer/analysis/scan_runner.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds sliceLength{80};
constexpr std::chrono::milliseconds waitForPhysics{100};
constexpr std::chrono::milliseconds longestRest{2000};

} // namespace

ScanRunner::ScanRunner() {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &ScanRunner::runSlice);
}

void ScanRunner::stop() {
    slice_ = next_ = nullptr;
    isFollowing_ = false;
    worker_.cancel();
    timer_.stop();
}

void ScanRunner::enqueue(Slice slice) {
    next_ = std::move(slice);
    if (!slice_ && !timer_.isActive())
        timer_.start(static_cast<int>(rest_.remainingTime()));
}

void ScanRunner::runSlice() {
    if (!slice_) {
        slice_ = std::exchange(next_, nullptr);
        isFollowing_ = true;
        sinceStart_.start();
    }
    const auto finish = [this](const Outcome& outcome) {
        if (outcome.progress == ScanProgress::Finished) {
            slice_ = nullptr;
            rest_.setRemainingTime(std::min(std::chrono::milliseconds(2 * sinceStart_.elapsed()), longestRest));
            if (next_)
                enqueue(next_);
        } else {
            timer_.start(outcome.progress == ScanProgress::OutOfTime ? std::chrono::milliseconds() : waitForPhysics);
        }
        outcome.show();
    };
    worker_.run([slice = slice_] { return slice(TimeLimit::after(sliceLength)); }, finish);
}

} // namespace orrery
