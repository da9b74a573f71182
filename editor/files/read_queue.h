#pragma once

#include "editor/files/disk_watcher.h"
#include "engine/core/progress.h"
#include "engine/io/files/file_access.h"
#include "engine/timeline/timeline.h"
#include "viewer/progress_notice.h"

#include <deque>
#include <stop_token>

namespace orrery {

class FileGrants;

struct ReadScene {
    Scene scene;
    Warnings warnings;
    FileStamp stamp;
    /// Keeps the meshes, which are built and indexed, in their cache until the window has the scene.
    std::shared_ptr<const Timeline> timeline;
    QStringList inputs; // The files that it came from.
};

/// Slow. With the meshes of its surfaces ready for picking.
std::shared_ptr<const Timeline> indexedTimeline(const Scene& scene, const std::stop_token& cancel);

/// Slow. Reads a scene file or a model, and applies `--set` assignments. Of a capture it reads only the start.
Result<ReadScene> readForWindow(const QString& path, FileAccess& access, const Progress& progress,
                                std::span<const std::string> overrides = {});

/// Reads scenes in the background, one after another, and shows the progress of a slow read, which can be cancelled.
/// If the user then allows files that a read was refused, it is made again.
class ReadQueue : public QObject {
    Q_OBJECT
public:
    struct Request {
        QString activity; // Such as "Opening crate.glb".
        QString file;
        std::function<Result<ReadScene>(FileAccess&, const Progress&)> read;
        std::function<void(const ReadScene&)> use;
    };

    ReadQueue(Notices& notices, FileGrants& grants);
    ~ReadQueue() override;

    bool isBusy() const { return !requests_.empty(); }
    void enqueue(Request request);
    /// Nothing more is heard of the requests made so far.
    void cancel();
    /// Stopped by the next `cancel`.
    std::stop_token token() const { return stop_.get_token(); }

signals:
    void failed(const orrery::Error& error);
    void busyChanged();

private:
    void startFirst();
    void finishFirst(const Result<ReadScene>& result);

    FileGrants& grants_;
    std::deque<Request> requests_;
    std::stop_source stop_;
    Worker worker_;
    ProgressNotice notice_;
};

} // namespace orrery
