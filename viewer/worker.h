#pragma once

#include <QThreadPool>

#include <functional>

namespace orrery {

/// Runs jobs off the UI thread; with one thread, in order. Destruction waits for them and drops their results.
class Worker {
public:
    explicit Worker(int threads = 1) { pool_.setMaxThreadCount(threads); }
    ~Worker() { pool_.waitForDone(); }

    void run(std::function<void()> job) { pool_.start(std::move(job)); }

    /// `done` gets what `job` returns, on the UI thread.
    template <class Value>
    void run(std::function<Value()> job, std::function<void(const Value&)> done) {
        run([this, job = std::move(job), done = std::move(done)]() mutable {
            QMetaObject::invokeMethod(
                &pool_, [value = job(), done = std::move(done)] { done(value); }, Qt::QueuedConnection);
        });
    }

private:
    QThreadPool pool_;
};

} // namespace orrery
