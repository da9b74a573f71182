#pragma once

#include "editor/files/origin.h"
#include "engine/io/scene_format.h"

#include <QDateTime>
#include <QLockFile>

namespace orrery {

/// A copy of one window's unsaved work: an ordinary scene file, a note of its origin, and a lock that lasts as long as
/// the window's process. Only its owner can read it. Its methods wait for the disk, and are for one thread at a time.
class RecoveryFile {
public:
    static QString folder();

    /// With a name that no other has.
    RecoveryFile();
    explicit RecoveryFile(const QString& id);

    QString scenePath() const { return stem_ + ".orrery"; }
    /// Fails while another window has it.
    Status claim();
    Status write(const Scene& scene, const Origin& origin);
    Result<LoadedScene> read(const Origin& origin) const;
    /// Only if it is claimed. Destruction, by contrast, gives up the claim and leaves the work.
    void remove();

private:
    QString stem_;
    QLockFile lock_;
};

/// A recovery file whose window has gone.
struct Orphan {
    QString id;
    Origin origin;
    QDateTime written;
    bool isOriginNewer = false;
};

/// Newest first.
std::vector<Orphan> findOrphans();

} // namespace orrery
