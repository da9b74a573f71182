#include "editor/files/recovery_file.h"

#include "engine/io/files/files.h"
#include "engine/io/named_files.h"
#include "engine/io/scene_writer.h"
#include "engine/scene/attributes/source.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include <set>

namespace orrery {
namespace {

constexpr auto originSuffix = ".json";
constexpr WriteOptions privateScene{.isScene = true, .isPrivate = true};

Status writeOrigin(const QString& path, const Origin& origin) {
    const FileStamp& stamp = origin.stamp;
    const QJsonArray version{static_cast<qint64>(stamp.inode), qint64{stamp.size}, qint64{stamp.seconds},
                             qint64{stamp.nanoseconds}};
    const QJsonObject note{{"path", origin.path}, {"name", origin.name}, {"version", version}};
    return streamFileAtomically(path, [&](const FileSink& file) { return file(viewOf(QJsonDocument(note).toJson())); },
                                {.isPrivate = true});
}

/// The work is worth offering even if the note is lost.
Origin readOrigin(const QString& path) {
    const QJsonObject note = QJsonDocument::fromJson(readFile(path).value_or(QByteArray())).object();
    const auto number = [&](qsizetype index) { return note["version"][index].toInteger(); };
    const QString file = note["path"].toString();
    return {file,
            note["name"].toString(Origin().name),
            {true, static_cast<std::uint64_t>(number(0)), number(1), number(2), number(3)},
            file.isEmpty() ? QString() : QFileInfo(file).path()};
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
    QFile::setPermissions(parent, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (lock_.isLocked() || lock_.tryLock(0))
        return {};
    if (lock_.error() == QLockFile::LockFailedError)
        return fail("another window has recovered this work");
    return fail("cannot write in {}", parent.toStdString());
}

Status RecoveryFile::write(const Scene& scene, const Origin& origin) {
    ORRERY_TRY(claim());
    ORRERY_TRY(writeOrigin(stem_ + originSuffix, origin));
    return writeSceneFile(withAbsoluteFiles(scene, origin.home), scenePath(), privateScene);
}

Result<LoadedScene> RecoveryFile::read(const Origin& origin) const {
    auto loaded = readText(scenePath()).and_then([](const QByteArray& text) { return readScene(viewOf(text)); });
    if (!loaded)
        return fail("cannot open {}: {}", scenePath().toStdString(), loaded.error().message);
    // In a copy from version 0.1, models are relative to the copy and scripts to its origin.
    loaded->scene =
        withAbsoluteFiles(withAbsoluteFiles(loaded->scene, folder(), std::array{&attr::sourceFile}), origin.home);
    return loaded;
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
