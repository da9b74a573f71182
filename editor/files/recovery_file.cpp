#include "editor/files/recovery_file.h"

#include "engine/io/files.h"
#include "engine/io/scene_files.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include <set>

namespace orrery {
namespace {

constexpr auto originSuffix = ".json";

Status writeOrigin(const QString& path, const Origin& origin) {
    const QJsonObject note{{"path", origin.path}, {"name", origin.name}};
    return writeFileAtomically(path, viewOf(QJsonDocument(note).toJson()));
}

/// The work is worth offering even if the note is lost.
Origin readOrigin(const QString& path) {
    const QJsonObject note = QJsonDocument::fromJson(readFile(path).value_or(QByteArray())).object();
    return {note["path"].toString(), note["name"].toString(Origin().name)};
}

} // namespace

QString RecoveryFile::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

RecoveryFile::RecoveryFile() : RecoveryFile(QUuid::createUuid().toString(QUuid::Id128)) {}

RecoveryFile::RecoveryFile(const QString& id) : stem_(folder() + '/' + id), lock_(stem_ + ".lock") {
    lock_.setStaleLockTime(0); // Age alone never makes it stale.
}

Status RecoveryFile::claim() {
    const QString parent = QFileInfo(stem_).path();
    if (!QDir().mkpath(parent))
        return fail("cannot create the folder {}", parent.toStdString());
    if (lock_.isLocked() || lock_.tryLock(0))
        return {};
    if (lock_.error() == QLockFile::LockFailedError)
        return fail("another window has recovered this work");
    return fail("cannot write in {}", parent.toStdString());
}

Status RecoveryFile::write(const Scene& scene, const Origin& origin) {
    ORRERY_TRY(claim());
    ORRERY_TRY(writeOrigin(stem_ + originSuffix, origin));
    return saveScene(scene, scenePath());
}

void RecoveryFile::remove() {
    if (!lock_.isLocked())
        return;
    QFile::remove(scenePath());
    QFile::remove(stem_ + originSuffix);
    lock_.unlock();
}

std::vector<Orphan> findOrphans() {
    const QDir folder(RecoveryFile::folder());
    std::set<QString> ids;
    for (const QFileInfo& entry : folder.entryInfoList({"*.orrery", "*.lock"}, QDir::Files))
        ids.insert(entry.completeBaseName());

    std::vector<Orphan> orphans;
    for (const QString& id : ids) {
        RecoveryFile file(id);
        if (!file.claim())
            continue;
        const QFileInfo scene(file.scenePath());
        if (!scene.exists()) {
            file.remove();
            continue;
        }
        const Origin origin = readOrigin(folder.filePath(id + originSuffix));
        const QFileInfo original(origin.path);
        const bool isOriginNewer = original.exists() && original.lastModified() > scene.lastModified();
        orphans.push_back({id, origin, scene.lastModified(), isOriginNewer});
    }
    std::ranges::stable_sort(orphans, std::greater(), &Orphan::written);
    return orphans;
}

} // namespace orrery
