#include "viewer/background_jobs.h"

#include "viewer/progress_notice.h"
#include "viewer/qt_text.h"

#include <utility>

namespace orrery {

struct BackgroundJobs::Running {
    Running(BackgroundJobs& jobs, const QString& topic)
        : notice(jobs.notices_, topic, worker, [&jobs, topic] { jobs.cancel(topic); }) {}

    Worker worker{Worker::Ending::Tidy};
    ProgressNotice notice;
    bool isCancelled = false;
};

BackgroundJobs::BackgroundJobs(Notices& notices) : notices_(notices) {}

BackgroundJobs::~BackgroundJobs() = default;

void BackgroundJobs::start(BackgroundJob job) {
    const auto guarded = [work = std::exchange(job.work, nullptr),
                          title = job.title](const Progress& progress) -> Status {
        try {
            return work(progress);
        } catch (const std::bad_alloc&) {
            return fail("{} needs more memory than there is", title.toStdString());
        }
    };
    const auto& running = running_[job.topic] = std::make_unique<Running>(*this, job.topic);
    running->notice.show(job.title);
    running->worker.run(guarded, [this, job](const Status& status) { finish(job, status); });
    emit changed();
}

void BackgroundJobs::cancel(const QString& topic) {
    if (const auto found = running_.find(topic); found != running_.end()) {
        found->second->isCancelled = true;
        found->second->worker.interrupt();
        found->second->notice.withdraw();
    }
}

void BackgroundJobs::abandonAll() {
    for (const auto& [topic, running] : std::exchange(running_, {}))
        running->notice.withdraw();
}

void BackgroundJobs::finish(const BackgroundJob& job, const Status& status) {
    const bool wasCancelled = running_.at(job.topic)->isCancelled;
    running_.erase(job.topic);
    if (status || !wasCancelled) {
        if (!status)
            notices_.post(job.topic, {Notice::Kind::Error, toSentence(status.error().message)});
        else if (job.doneText.isEmpty())
            notices_.withdraw(job.topic);
        else
            notices_.post(job.topic, {.text = job.doneText, .fades = true});
        if (job.then)
            job.then(status);
    }
    emit changed();
}

} // namespace orrery
