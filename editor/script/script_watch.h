#pragma once

#include "editor/files/disk_watcher.h"
#include "editor/script/script_runner.h"

namespace orrery {

bool isScriptFile(const QString& path);

/// Runs `.lua` files on the document: once, or again on every save.
class ScriptWatch : public QObject {
    Q_OBJECT
public:
    ScriptWatch(Document& document, ScriptRunner& runner, Notices& notices);

    void runOnce(const QString& path);
    /// Each run starts from the scene as it is now. Another scene in the window ends the watch.
    void start(const QString& path);
    void stop();
    /// Empty unless one is watched.
    QString path() const { return path_; }
    /// For a file that has reached the window without a request to run it.
    void offer(const QString& path);

signals:
    void changed();
    /// The first good run of a watch has filled an empty scene.
    void built();

private:
    ScriptRunner::Job jobFor(const QString& path);
    void runAgain();
    void report(const std::optional<lua::Failure>& failure);

    Document& document_;
    ScriptRunner& runner_;
    Notices& notices_;
    QString path_;
    Scene start_;
    bool hasSucceeded_ = false;
    DiskWatcher watcher_;
};

} // namespace orrery
