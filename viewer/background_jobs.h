#pragma once

#include "engine/core/progress.h"
#include "viewer/notices.h"

#include <map>
#include <memory>

namespace orrery {

struct BackgroundJob {
    QString topic;    // Of its notices. A new job cancels the one that has its topic.
    QString title;    // "Exporting fox.glb".
    QString doneText; // "Exported fox.glb."; no notice if empty.
    /// On a worker, so it holds copies of what it reads. It returns soon after it is cancelled.
    std::function<Status(const Progress&)> work;
    /// On the UI thread, after the notice. Not called if the job was cancelled and failed, replaced, or outlived.
    std::function<void(const Status&)> then;
};

/// The long work of one window. Each job has a notice with its progress and a Cancel button, and then its outcome.
class BackgroundJobs : public QObject {
    Q_OBJECT
public:
    explicit BackgroundJobs(Notices& notices);
    ~BackgroundJobs() override;

    void start(BackgroundJob job);
    void cancel(const QString& topic);
    /// Cancels every job, and reports nothing of it.
    void abandonAll();

    /// A cancelled job counts until it has stopped.
    bool isRunning(const QString& topic) const { return running_.contains(topic); }
    bool isBusy() const { return !running_.empty(); }

signals:
    /// A job has started or ended.
    void changed();

private:
    struct Running;

    void finish(const BackgroundJob& job, const Status& status);

    Notices& notices_;
    std::map<QString, std::unique_ptr<Running>> running_;
};

} // namespace orrery
