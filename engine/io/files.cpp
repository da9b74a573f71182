#include "engine/io/files.h"

#include "engine/io/file_stream.h"

#include <QFileInfo>
#include <QSaveFile>
#include <QStringDecoder>

#include <cerrno>
#include <csignal>

namespace orrery {
namespace {

constexpr qint64 largestFile = qint64{2} << 30;

} // namespace

Result<QByteArray> readFile(const QString& path) {
    QFile file(path);
    if (QFileInfo(path).isDir())
        return fail("it is a folder, not a file");
    if (!file.open(QIODevice::ReadOnly))
        return fail("{}", file.errorString().toStdString());
    if (file.size() > largestFile)
        return fail("it is larger than {} GiB", largestFile >> 30);
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError)
        return fail("{}", file.errorString().toStdString());
    return bytes;
}

Result<QByteArray> readText(const QString& path) {
    return readFile(path).map([](const QByteArray& bytes) {
        const auto encoding = QStringConverter::encodingForData(bytes, u'{').value_or(QStringConverter::Utf8);
        if (encoding != QStringConverter::Utf8)
            return QString(QStringDecoder(encoding)(bytes)).toUtf8();
        return bytes.startsWith("\xEF\xBB\xBF") ? bytes.mid(3) : bytes;
    });
}

Status writeFileAtomically(const QString& path, std::string_view bytes) {
    return streamFileAtomically(path, [&](const auto& write) { return write(bytes); });
}

Status streamFileAtomically(const QString& path, const FileContent& content) {
    // A file-size limit then makes the write fail, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
    const auto failure = [&](const QString& reason) {
        return fail("cannot write {}: {}", path.toStdString(), reason.toStdString());
    };
    if (const QFileInfo existing(path); existing.exists() && !existing.isFile())
        return failure(existing.isDir() ? "it is a folder" : "it is not an ordinary file");
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return failure(file.errorString());
    ORRERY_TRY(content([&](std::string_view bytes) -> Status {
        if (file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes) || !file.flush())
            return failure(qt_error_string(errno)); // Qt keeps no reason for a write that stops partway.
        return {};
    }));
    if (!file.commit())
        return failure(file.errorString());
    return {};
}

} // namespace orrery
