#include "viewer/analysis/scan_runner.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds sliceLength{80};
constexpr std::chrono::milliseconds waitForPhysics{100};

} // namespace

ScanRunner::ScanRunner() {
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &ScanRunner::runSlice);
}

void ScanRunner::stop() {
    slice_ = nullptr;
    ++scansStopped_;
    timer_.stop();
}

void ScanRunner::runSlice() {
    if (!slice_ || std::exchange(isWorkerBusy_, true))
        return;
    const auto finish = [this, scan = scansStopped_](const Outcome& outcome) {
        isWorkerBusy_ = false;
        if (scan != scansStopped_) {
            if (!timer_.isActive())
                runSlice();
            return;
        }
        if (outcome.progress == ScanProgress::Finished)
            stop();
        else
            timer_.start(outcome.progress == ScanProgress::OutOfTime ? std::chrono::milliseconds() : waitForPhysics);
        outcome.show();
    };
    worker_.run<Outcome>([slice = slice_] { return slice(TimeLimit::after(sliceLength)); }, finish);
}

} // namespace orrery
