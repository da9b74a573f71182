#include "viewer/analysis/scan_runner.h"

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
    worker_.cancel();
    timer_.stop();
}

void ScanRunner::runSlice() {
    const auto finish = [this](const Outcome& outcome) {
        if (outcome.progress == ScanProgress::Finished)
            stop();
        else
            timer_.start(outcome.progress == ScanProgress::OutOfTime ? std::chrono::milliseconds() : waitForPhysics);
        outcome.show();
    };
    worker_.run([slice = slice_] { return slice(TimeLimit::after(sliceLength)); }, finish);
}

} // namespace orrery
