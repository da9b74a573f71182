#include "editor/files/read_queue.h"

#include "engine/io/overrides.h"
#include "engine/io/scene_files.h"
#include "viewer/notices.h"

#include <QPointer>

namespace orrery {
namespace {

constexpr auto progressTopic = "reading";
constexpr std::chrono::milliseconds slowAfter{400};

} // namespace

Result<ReadScene> readForWindow(const QString& path, const std::stop_token& cancel,
                                std::span<const std::string> overrides) try {
    // Taken first, so that a write during the read counts as a change.
    const FileStamp stamp = FileStamp::of(path);
    const auto loaded = openScene(path, cancel);
    ORRERY_TRY(loaded);
    const auto scene = applyOverrides(loaded->scene, overrides);
    ORRERY_TRY(scene);
    const auto timeline = std::make_shared<const Timeline>(*scene);
    for (const Surface& surface : timeline->surfaces())
        if (!cancel.stop_requested())
            surface.shape.mesh->buildIndex();
    return ReadScene{*scene, loaded->warnings, stamp, timeline};
} catch (const std::bad_alloc&) {
    return fail("cannot open {}: there is not enough memory", path.toStdString());
}

ReadQueue::ReadQueue(Notices& notices) : notices_(notices) {
    patience_.setSingleShot(true);
    patience_.setInterval(slowAfter);
    connect(&patience_, &QTimer::timeout, this, &ReadQueue::offerToCancel);
}

ReadQueue::~ReadQueue() {
    stop_.request_stop();
}

void ReadQueue::enqueue(Request request) {
    requests_.push_back(std::move(request));
    if (requests_.size() == 1) {
        startFirst();
        emit busyChanged();
    }
}

void ReadQueue::cancel() {
    std::exchange(stop_, {}).request_stop();
    withdrawOffer();
    if (!std::exchange(requests_, {}).empty())
        emit busyChanged();
}

void ReadQueue::startFirst() {
    patience_.start();
    worker_.run<Result<ReadScene>>([read = requests_.front().read, cancel = token()] { return read(cancel); },
                                   [this, cancel = token()](const Result<ReadScene>& result) {
                                       if (!cancel.stop_requested())
                                           finishFirst(result);
                                   });
}

void ReadQueue::finishFirst(const Result<ReadScene>& result) {
    withdrawOffer();
    const Request request = std::move(requests_.front());
    requests_.pop_front();
    if (isBusy())
        startFirst();
    if (result)
        request.use(*result);
    else
        emit failed(result.error());
    emit busyChanged();
}

void ReadQueue::offerToCancel() {
    const auto stop = [reader = QPointer(this)] {
        if (reader)
            reader->cancel();
    };
    notices_.post(progressTopic, {.text = requests_.front().activity + "…", .choices = {{"Cancel", stop}}});
}

void ReadQueue::withdrawOffer() {
    patience_.stop();
    notices_.withdraw(progressTopic);
}

} // namespace orrery
