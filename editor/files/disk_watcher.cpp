#include "editor/files/disk_watcher.h"

#include <QFileInfo>

#include <utility>

namespace orrery {
namespace {

/// Some programs save by removing the file and writing another.
constexpr std::chrono::milliseconds settlingTime{200};

} // namespace

DiskWatcher::DiskWatcher() {
    delay_.setSingleShot(true);
    delay_.setInterval(settlingTime);
    connect(&delay_, &QTimer::timeout, this, &DiskWatcher::check);
    connect(&events_, &QFileSystemWatcher::fileChanged, this, &DiskWatcher::checkSoon);
    connect(&events_, &QFileSystemWatcher::directoryChanged, this, &DiskWatcher::checkSoon);
}

void DiskWatcher::watch(const QString& path, const FileStamp& known) {
    path_ = path;
    known_ = known;
    worker_.cancel();
    checkSoon();
}

void DiskWatcher::setPaused(bool paused) {
    isPaused_ = paused;
    worker_.cancel();
    checkSoon();
}

void DiskWatcher::checkSoon() {
    if (!delay_.isActive())
        delay_.start();
}

void DiskWatcher::check() {
    subscribe();
    if (path_.isEmpty() || isPaused_)
        return;
    worker_.replace([path = path_] { return FileStamp::of(path); },
                    [this](const FileStamp& found) {
                        if (std::exchange(known_, found) == found)
                            return;
                        if (found.exists)
                            emit changed();
                        else
                            emit removed();
                    });
}

/// A subscription follows the inode, so it is renewed each time. The folder tells of a file that comes back.
void DiskWatcher::subscribe() {
    if (const QStringList old = events_.files() + events_.directories(); !old.isEmpty())
        events_.removePaths(old);
    if (!path_.isEmpty())
        events_.addPaths({path_, QFileInfo(path_).path()});
}

} // namespace orrery
