#pragma once

#include "engine/analysis/scan.h"
#include "viewer/worker.h"

#include <QTimer>

namespace orrery {

/// Advances one scan at a time on a worker, in short slices, until it has finished or another replaces it.
class ScanRunner : public QObject {
public:
    ScanRunner();

    /// After each slice, `show` gets what the scan's `take` returns, on the UI thread.
    template <class Scan, class Show>
    void start(const std::shared_ptr<Scan>& scan, const Show& show, std::chrono::milliseconds delay = {}) {
        stop();
        slice_ = [scan, show](TimeLimit limit) {
            const ScanProgress progress = scan->advance(limit);
            return Outcome{progress, [show, found = scan->take()] { show(found); }};
        };
        timer_.start(delay);
    }
    /// Nothing more of the present scan is shown.
    void stop();
    /// Already false while the last slice is shown.
    bool isRunning() const { return slice_ != nullptr; }

private:
    struct Outcome {
        ScanProgress progress;
        std::function<void()> show;
    };

    void runSlice();

    std::function<Outcome(TimeLimit)> slice_;
    QTimer timer_;
    Worker worker_;
};

} // namespace orrery
