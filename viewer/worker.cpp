#include "viewer/worker.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace orrery {
namespace {

/// A worker takes one thread at most, and should never have to wait for it.
constexpr int mostWorkerThreads = 256;

struct WorkerThreads {
    WorkerThreads() {
        expendable.setMaxThreadCount(mostWorkerThreads);
        writing.setMaxThreadCount(mostWorkerThreads);
        qAddPostRoutine([] {
            all().writing.waitForDone();
            all().expendable.waitForDone();
        });
    }

    static WorkerThreads& all() {
        static WorkerThreads threads;
        return threads;
    }

    QThreadPool expendable;
    QThreadPool writing;
};

} // namespace

struct Worker::Job {
    std::function<void(const Progress&)> work;
    std::stop_source stop;
    Report report; // The lane's mutex guards these two.
    bool isFinished = false;
};

/// What a worker shares with its thread.
struct Worker::Lane : std::enable_shared_from_this<Lane> {
    explicit Lane(Worker* worker) : owner(worker) {}

    void drain() {
        std::unique_lock lock(mutex);
        while (!waiting.empty()) {
            const std::shared_ptr<Job> job = std::move(waiting.front());
            waiting.pop_front();
            isWorking = true;
            lock.unlock();
            perform(*job);
            lock.lock();
            isWorking = false;
            job->isFinished = true;
            advanced.notify_all();
            QMetaObject::invokeMethod(
                QCoreApplication::instance(), [lane = shared_from_this()] { lane->deliver(); }, Qt::QueuedConnection);
        }
        hasThread = false;
    }

    /// What the work holds is let go before its result is announced.
    void perform(Job& job) {
        const auto note = [this, &job](double fraction, std::string_view activity) {
            const std::scoped_lock lock(mutex);
            job.report = {fraction, std::string(activity)};
        };
        std::exchange(job.work, nullptr)({job.stop.get_token(), note});
    }

    bool isIdle() const { return !isWorking && waiting.empty(); }

    void deliver() const {
        if (owner)
            owner->collect({});
    }

    Worker* owner;    // Only for the UI thread. Null once it has left.
    std::mutex mutex; // Guards the rest.
    std::condition_variable advanced;
    std::deque<std::shared_ptr<Job>> waiting;
    bool hasThread = false;
    bool isWorking = false;
};

Worker::Worker(Ending ending) : ending_(ending), lane_(std::make_shared<Lane>(this)) {}

Worker::~Worker() {
    lane_->owner = nullptr;
    if (ending_ != Ending::Finish) {
        cancel();
        return;
    }
    std::unique_lock lock(lane_->mutex);
    lane_->advanced.wait(lock, [this] { return lane_->isIdle(); });
}

void Worker::add(std::function<void(const Progress&)> work, std::function<void()> done) {
    const auto job = std::make_shared<Job>(Job{.work = std::move(work)});
    owed_.push_back({job, std::move(done)});
    const std::scoped_lock lock(lane_->mutex);
    lane_->waiting.push_back(job);
    if (std::exchange(lane_->hasThread, true))
        return;
    WorkerThreads& threads = WorkerThreads::all();
    (ending_ == Ending::Abandon ? threads.expendable : threads.writing).start([lane = lane_] { lane->drain(); });
}

void Worker::interrupt() {
    for (const Owed& owed : owed_)
        owed.job->stop.request_stop();
}

void Worker::cancel() {
    {
        const std::scoped_lock lock(lane_->mutex);
        lane_->waiting.clear();
    }
    interrupt();
    owed_.clear();
}

void Worker::abandon() {
    cancel();
    std::exchange(lane_, std::make_shared<Lane>(this))->owner = nullptr;
}

bool Worker::isIdle() const {
    const std::scoped_lock lock(lane_->mutex);
    return lane_->isIdle();
}

Worker::Report Worker::report() const {
    const std::scoped_lock lock(lane_->mutex);
    return owed_.empty() ? Report() : owed_.front().job->report;
}

void Worker::collect(std::chrono::milliseconds patience) {
    if (owed_.empty())
        return;
    std::unique_lock lock(lane_->mutex);
    if (!lane_->advanced.wait_for(lock, patience, [this] { return owed_.front().job->isFinished; }))
        return;
    lock.unlock();
    const Owed owed = std::move(owed_.front());
    owed_.pop_front();
    owed.done();
}

bool Worker::awaitLeftovers(std::chrono::milliseconds patience) {
    WorkerThreads::all().writing.waitForDone();
    return WorkerThreads::all().expendable.waitForDone(static_cast<int>(patience.count()));
}

} // namespace orrery
