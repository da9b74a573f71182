#include "viewer/background_jobs.h"

#include "viewer/qt_text.h"

#include <mutex>
#include <utility>

namespace orrery {
namespace {

constexpr int mostAtOnce = 8;
constexpr std::chrono::milliseconds progressInterval{100};

Status runGuarded(const BackgroundJob& job, const Progress& progress) {
    try {
        return job.work(progress);
    } catch (const std::bad_alloc&) {
        return fail("{} needs more memory than there is", job.title.toStdString());
    }
}

} // namespace

struct BackgroundJobs::Running {
    BackgroundJob job;
    std::stop_source stop;
    std::mutex mutex; // Guards the two below.
    double fraction = 0;
    std::string activity;
};

BackgroundJobs::BackgroundJobs(Notices& notices) : notices_(notices) {
    progressTimer_.setInterval(progressInterval);
    connect(&progressTimer_, &QTimer::timeout, this, &BackgroundJobs::showProgress);
}

void BackgroundJobs::start(BackgroundJob job) {
    const QString topic = job.topic;
    cancel(topic);
    const auto running = running_[topic] = std::make_shared<Running>();
    running->job = std::move(job);
    notices_.post(topic, {.text = running->job.title + "…",
                          .choices = {{"Cancel", [this, topic] { cancel(topic); }}},
                          .showsProgress = true});
    progressTimer_.start();

    const auto report = [running](double fraction, std::string_view activity) {
        const std::scoped_lock lock(running->mutex);
        running->fraction = fraction;
        running->activity = activity;
    };
    if (!workers_)
        workers_ = std::make_unique<Worker>(mostAtOnce);
    workers_->run<Status>([running, report] { return runGuarded(running->job, {running->stop.get_token(), report}); },
                          [this, running](const Status& status) { finish(running, status); });
    emit changed();
}

void BackgroundJobs::cancel(const QString& topic) {
    if (const auto found = running_.find(topic); found != running_.end()) {
        found->second->stop.request_stop();
        notices_.withdraw(topic);
    }
}

void BackgroundJobs::abandonAll() {
    for (const auto& [topic, running] : std::exchange(running_, {}))
        running->stop.request_stop();
    progressTimer_.stop();
    workers_.reset();
}

void BackgroundJobs::showProgress() {
    for (const auto& [topic, running] : running_) {
        const std::scoped_lock lock(running->mutex);
        notices_.setProgress(topic, running->fraction, toQt(running->activity));
    }
}

void BackgroundJobs::finish(const std::shared_ptr<Running>& running, const Status& status) {
    const BackgroundJob& job = running->job;
    const auto found = running_.find(job.topic);
    if (found == running_.end() || found->second != running)
        return;
    running_.erase(found);
    if (running_.empty())
        progressTimer_.stop();

    if (status || !running->stop.stop_requested()) {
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
