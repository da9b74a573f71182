#pragma once

#include "editor/document.h"
#include "engine/capture/following.h"
#include "viewer/worker.h"

#include <set>

namespace orrery {

class FileGrants;

/// Keeps a document's captures up to date with their files, and the playhead at the end of one that grows under it.
class CaptureFollower : public QObject {
    Q_OBJECT
public:
    /// Both must outlive it.
    CaptureFollower(Document& document, FileGrants& grants);

    const std::set<NodeId>& tops() const { return tops_; }
    /// Why the last look at a capture's file was in vain, if it was.
    std::optional<Error> failureOf(NodeId top) const;
    /// Whether its file was written within the last few seconds.
    bool isBeingWritten(NodeId top) const { return written_.contains(top); }

signals:
    /// After each look at the files, and when the last capture has gone.
    void looked();
    void firstBodiesCame();

private:
    struct Look;

    void noteTops(const SceneDiff& diff);
    void look();
    void take(const Look& look);
    void show(const Scene& grown);
    void askAbout(QStringList refused);

    Document& document_;
    FileGrants& grants_;
    std::set<NodeId> tops_;
    std::set<NodeId> written_;
    std::map<NodeId, Error> failures_;
    QStringList asked_;
    QTimer pause_;
    Worker worker_;
};

} // namespace orrery
