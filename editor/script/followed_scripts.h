#pragma once

#include "editor/document.h"
#include "editor/files/disk_watcher.h"

#include <set>

namespace orrery {

class FileGrants;
class Notices;

/// Keeps each `script.source` the same as its `script.file`, with an undo step for each change of a file.
class FollowedScripts : public QObject {
    Q_OBJECT
public:
    FollowedScripts(Document& document, Notices& notices, FileGrants& grants);

    /// Where relative names start. They are not followed while the scene has no folder.
    void setFolder(const QString& folder);
    /// For a file that the user has picked.
    void follow(NodeId node, const QString& path);

private:
    struct Version {
        std::string source;
        FileStamp stamp;

        bool operator==(const Version&) const = default;
    };

    void noteChanges(const SceneDiff& diff);
    QString fileOf(NodeId node) const;
    void watchFiles();
    void read(const QString& path, const std::function<void(const Version&)>& use);
    void askAndRead(const QString& path, const Error& refusal, const std::function<void(const Version&)>& use);
    void report(const Error& error);
    void takeChanges();

    Document& document_;
    Notices& notices_;
    FileGrants& grants_;
    QString folder_;
    std::set<NodeId> followers_;
    std::map<QString, DiskWatcher> watchers_;
    std::map<QString, std::string> changes_; // They wait for a gesture or a script to end.
    QTimer retry_;
    Worker reader_;
};

} // namespace orrery
