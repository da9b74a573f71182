#include "editor/files/read_queue.h"

#include "editor/files/file_grants.h"
#include "engine/io/overrides.h"
#include "engine/io/scene_files.h"
#include "viewer/notices.h"
#include "viewer/qt_text.h"

#include <QPointer>

#include <utility>

namespace orrery {
namespace {

constexpr auto progressTopic = "reading";
constexpr std::chrono::milliseconds slowAfter{400};

} // namespace

std::shared_ptr<const Timeline> indexedTimeline(const Scene& scene, const std::stop_token& cancel) {
    auto timeline = std::make_shared<const Timeline>(scene);
    for (const Surface& surface : timeline->surfaces())
        if (!cancel.stop_requested())
            surface.shape.mesh->buildIndex();
    return timeline;
}

Result<ReadScene> readForWindow(const QString& path, FileAccess& access, const Progress& progress,
                                std::span<const std::string> overrides) try {
    // Taken first, so that a write during the read counts as a change.
    const FileStamp stamp = FileStamp::of(path);
    const auto loaded = openScene(path, {.progress = progress, .access = &access});
    ORRERY_TRY(loaded);
    const auto scene = applyOverrides(loaded->scene, overrides);
    ORRERY_TRY(scene);
    ORRERY_TRY(progress.reach(1, "Preparing meshes"));
    return ReadScene{*scene, loaded->warnings, stamp, indexedTimeline(*scene, progress.cancel), access.read()};
} catch (const std::bad_alloc&) {
    return fail("cannot open {}: there is not enough memory", path.toStdString());
}

ReadQueue::ReadQueue(Notices& notices, FileGrants& grants) : notices_(notices), grants_(grants) {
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
    if (std::exchange(requests_, {}).empty())
        return;
    grants_.withdrawQuestions();
    emit busyChanged();
}

void ReadQueue::startFirst() {
    patience_.start();
    showProgress(0, {});
    const auto report = [this, cancel = token()](double fraction, std::string_view stage) {
        QMetaObject::invokeMethod(
            this,
            [this, cancel, fraction, text = toQt(stage)] {
                if (!cancel.stop_requested())
                    showProgress(fraction, text);
            },
            Qt::QueuedConnection);
    };
    const Request& request = requests_.front();
    const auto access = std::make_shared<FileAccess>(grants_.accessOf(request.file));
    worker_.run<Result<ReadScene>>(
        [read = request.read, access, progress = Progress{token(), report}] { return read(*access, progress); },
        [this, file = request.file, access, cancel = token()](const Result<ReadScene>& result) {
            if (cancel.stop_requested())
                return;
            withdrawOffer();
            if (access->refused().isEmpty())
                return finishFirst(result);
            grants_.ask(file, access->refused(),
                        [this, result](bool isAllowed) { isAllowed ? startFirst() : finishFirst(result); });
        });
}

void ReadQueue::finishFirst(const Result<ReadScene>& result) {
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
    notices_.post(progressTopic,
                  {.text = requests_.front().activity + "…", .choices = {{"Cancel", stop}}, .showsProgress = true});
    notices_.setProgress(progressTopic, fraction_, stage_);
}

void ReadQueue::showProgress(double fraction, const QString& stage) {
    fraction_ = fraction;
    stage_ = stage;
    notices_.setProgress(progressTopic, fraction, stage);
}

void ReadQueue::withdrawOffer() {
    patience_.stop();
    notices_.withdraw(progressTopic);
}

} // namespace orrery
