#include "engine/io/files.h"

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
        return encoding == QStringConverter::Utf8 ? bytes : QString(QStringDecoder(encoding)(bytes)).toUtf8();
    });
}

Status writeFileAtomically(const QString& path, std::string_view bytes) {
    // A file-size limit then makes the write fail, instead of ending the process.
    std::signal(SIGXFSZ, SIG_IGN);
    QSaveFile file(path);
    const auto size = static_cast<qint64>(bytes.size());
    const auto failure = [&](const QString& reason) {
        return fail("cannot write {}: {}", path.toStdString(), reason.toStdString());
    };
    if (!file.open(QIODevice::WriteOnly))
        return failure(file.errorString());
    if (file.write(bytes.data(), size) != size || !file.flush())
        return failure(qt_error_string(errno)); // Qt keeps no reason for a write that stops partway.
    if (!file.commit())
        return failure(file.errorString());
    return {};
}

} // namespace orrery
