#include "viewer/progress_notice.h"

#include "viewer/qt_text.h"

#include <QPointer>

namespace orrery {
namespace {

constexpr std::chrono::milliseconds progressInterval{100};

} // namespace

ProgressNotice::ProgressNotice(Notices& notices, QString topic, const Worker& worker, std::function<void()> cancel)
    : notices_(notices), topic_(std::move(topic)), worker_(worker), cancel_(std::move(cancel)) {
    delay_.setSingleShot(true);
    refreshing_.setInterval(progressInterval);
    connect(&delay_, &QTimer::timeout, this, &ProgressNotice::post);
    connect(&refreshing_, &QTimer::timeout, this, &ProgressNotice::refresh);
}

void ProgressNotice::show(const QString& title, std::chrono::milliseconds delay) {
    title_ = title;
    delay.count() > 0 ? delay_.start(delay) : post();
}

void ProgressNotice::withdraw() {
    delay_.stop();
    refreshing_.stop();
    notices_.withdraw(topic_);
}

void ProgressNotice::post() {
    const auto cancel = [self = QPointer(this), cancelWork = cancel_] {
        if (self)
            cancelWork();
    };
    notices_.post(topic_, {.text = title_ + "…", .choices = {{"Cancel", cancel}}, .showsProgress = true});
    refresh();
    refreshing_.start();
}

void ProgressNotice::refresh() {
    const auto [fraction, activity] = worker_.report();
    notices_.setProgress(topic_, fraction, toQt(activity));
}

} // namespace orrery
