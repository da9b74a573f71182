#pragma once

#include "engine/analysis/scan.h"
#include "viewer/worker.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>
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
        sinceStart_.start();
        timer_.start(delay);
    }
    /// For a capture that has grown. The scan waits for the present one to finish, and then for a rest, unless a later
    /// one takes its place. `show` is called once, with all that it has found.
    template <class Scan, class Show>
    void follow(const std::shared_ptr<Scan>& scan, const Show& show) {
        enqueue([scan, show](TimeLimit limit) {
            const ScanProgress progress = scan->advance(limit);
            if (progress != ScanProgress::Finished)
                return Outcome{progress, [] {}};
            return Outcome{progress, [show, found = scan->take()] { show(found); }};
        });
    }
    /// Nothing more of the present scan is shown.
    void stop();
    /// Already false while the last slice is shown. Scans that follow do not count, since they may never end.
    bool isRunning() const { return slice_ && !isFollowing_; }

private:
    struct Outcome {
        ScanProgress progress;
        std::function<void()> show;
    };

    using Slice = std::function<Outcome(TimeLimit)>;

    void enqueue(Slice slice);
    void runSlice();

    Slice slice_;
    Slice next_;
    bool isFollowing_ = false;
    QDeadlineTimer rest_; // Keeps a capture that never stops growing from taking a whole core.
    QElapsedTimer sinceStart_;
    QTimer timer_;
    Worker worker_;
};

} // namespace orrery
