#include "engine/io/export/output_files.h"

#include <QDir>
#include <QTemporaryDir>

#include <cerrno>
#include <cstdio>

namespace orrery::exporting {
namespace {

constexpr std::size_t pieceSize = std::size_t{8} << 20;

/// It notices a cancellation within a large piece too.
FileContent cancellable(const FileContent& content, const Progress& progress) {
    return [content, cancel = Progress{progress.cancel}](const Sink& file) {
        return content([&](std::string_view bytes) -> Status {
            for (std::size_t start = 0; start < bytes.size(); start += pieceSize) {
                ORRERY_TRY(cancel.reach(0, {}));
                ORRERY_TRY(file(bytes.substr(start, pieceSize)));
            }
            return {};
        });
    };
}

auto cannotWrite(const QString& path, const QString& reason) {
    return fail("cannot write {}: {}", path.toStdString(), reason.toStdString());
}

} // namespace

Status writeFiles(const QString& path, const FileContent& content, std::span<const Companion> companions,
                  const Progress& progress) {
    if (companions.empty())
        return streamFileAtomically(path, cancellable(content, progress));

    const QDir folder = QFileInfo(path).dir();
    const QTemporaryDir staging(folder.filePath(".orrery-XXXXXX"));
    if (!staging.isValid())
        return cannotWrite(path, staging.errorString());
    QStringList names;
    const auto stage = [&](const QString& name, const FileContent& staged) -> Status {
        if (const QFileInfo old(folder.filePath(name)); old.exists() && !(old.isFile() && old.isWritable()))
            return cannotWrite(old.filePath(), old.isFile() ? "it is read-only" : "it is not an ordinary file");
        names << name;
        return streamFileAtomically(staging.filePath(name), cancellable(staged, progress))
            .map_error([&](const Error& error) {
                return Error{
                    QString::fromStdString(error.message).replace(staging.path(), folder.path()).toStdString()};
            });
    };
    for (const Companion& companion : companions)
        ORRERY_TRY(
            stage(QString::fromStdString(companion.name), [&](const Sink& file) { return file(companion.bytes); }));
    ORRERY_TRY(stage(QFileInfo(path).fileName(), content));

    for (const QString& name : names)
        if (std::rename(QFile::encodeName(staging.filePath(name)).constData(),
                        QFile::encodeName(folder.filePath(name)).constData()) != 0)
            return cannotWrite(folder.filePath(name), qt_error_string(errno));
    return {};
}

std::string stemOf(const QString& path) {
    return QFileInfo(path).completeBaseName().toStdString();
}

} // namespace orrery::exporting
