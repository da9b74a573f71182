#include "editor/files/read_queue.h"

#include "editor/files/file_grants.h"
#include "engine/io/opening/opening.h"
#include "engine/io/overrides.h"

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
    const auto loaded = openScene(path, {.progress = progress, .access = &access, .followsCaptures = true});
    ORRERY_TRY(loaded);
    const auto scene = applyOverrides(loaded->scene, overrides);
    ORRERY_TRY(scene);
    ORRERY_TRY(progress.reach(1, "Preparing meshes"));
    return ReadScene{*scene, loaded->warnings, stamp, indexedTimeline(*scene, progress.cancel), access.read()};
} catch (const std::bad_alloc&) {
    return fail("cannot open {}: there is not enough memory", path.toStdString());
}

ReadQueue::ReadQueue(Notices& notices, FileGrants& grants)
    : grants_(grants), notice_(notices, progressTopic, worker_, [this] { cancel(); }) {}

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
    worker_.abandon(); // Parsing cannot be interrupted, and must not hold up the next read.
    notice_.withdraw();
    if (std::exchange(requests_, {}).empty())
        return;
    grants_.withdrawQuestions();
    emit busyChanged();
}

void ReadQueue::startFirst() {
    const Request& request = requests_.front();
    const auto access = std::make_shared<FileAccess>(grants_.accessOf(request.file));
    notice_.show(request.activity, slowAfter);
    worker_.run([read = request.read, access](const Progress& progress) { return read(*access, progress); },
                [this, file = request.file, access](const Result<ReadScene>& result) {
                    notice_.withdraw();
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

} // namespace orrery
