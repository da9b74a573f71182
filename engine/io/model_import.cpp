#include "engine/io/model_import.h"

#include "engine/core/text.h"
#include "engine/io/files/file_access.h"
#include "engine/io/files/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QProcess>
#include <QUrl>

#include <utility>

namespace orrery {
namespace {

/// The share of an import that passes before the importer's scene is read here.
constexpr double importersShare = 0.85;

/// Beside this executable in a build folder, and in lib/orrery once installed.
QString bundledImporter() {
    const QDir folder = QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).dir();
    const QString beside = folder.filePath("orrery-import");
    const QString installed = QDir::cleanPath(folder.filePath("../lib/orrery/orrery-import"));
    return QFileInfo::exists(beside) || !QFileInfo::exists(installed) ? beside : installed;
}

/// Follows what the importer says on its standard error.
struct Listener {
    const Progress& progress;
    FileAccess& access;
    Warnings messages;

    void hear(QProcess& process) {
        while (process.canReadLine()) {
            const QByteArray line = process.readLine().chopped(1);
            if (viewOf(line).starts_with(importerMessageMark))
                messages.emplace_back(viewOf(line).substr(importerMessageMark.size()));
            else if (viewOf(line).starts_with(importerProgressMark))
                report(viewOf(line).substr(importerProgressMark.size()));
            else if (viewOf(line).starts_with(importerReadMark))
                access.noteRead(QUrl::fromPercentEncoding(line.mid(importerReadMark.size())));
            else if (viewOf(line).starts_with(importerRefusedMark))
                access.noteRefused(QUrl::fromPercentEncoding(line.mid(importerRefusedMark.size())));
        }
    }

    void report(std::string_view text) const {
        const std::size_t space = text.find(' ');
        const auto fraction = parseNumber(text.substr(0, space));
        if (fraction && space != std::string_view::npos && progress.report)
            progress.report(*fraction * importersShare, text.substr(space + 1));
    }
};

/// Gives the importer's messages.
Result<Warnings> runToEnd(QProcess& process, const ImportOptions& options, FileAccess& access) {
    constexpr int pollMilliseconds = 20;
    if (!process.waitForStarted())
        return fail("the importer {} did not start: {}", process.program().toStdString(),
                    process.errorString().toStdString());
    process.setReadChannel(QProcess::StandardError);
    Listener listener{options.progress, access};
    const QDeadlineTimer deadline(options.timeLimit);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(pollMilliseconds)) {
        listener.hear(process);
        if (!options.progress.cancel.stop_requested() && !deadline.hasExpired())
            continue;
        process.kill();
        process.waitForFinished();
        if (options.progress.cancel.stop_requested())
            return fail("the import was cancelled");
        return fail("the importer did not finish within {} s",
                    formatNumber(std::chrono::duration<double>(options.timeLimit).count()));
    }
    if (process.exitStatus() == QProcess::CrashExit)
        return fail("the importer crashed on it; the file may be damaged");
    listener.hear(process);
    if (process.exitCode() == 0)
        return std::move(listener.messages);
    if (listener.messages.empty())
        return fail("the importer exited with {}", process.exitCode());
    return fail("{}", listener.messages.back());
}

Status checkFile(const QString& path) {
    const QFileInfo info(path);
    if (info.exists() && !info.isFile() && !info.isDir()) // Opening a pipe would wait for its writer.
        return fail("a model must be a regular file");
    if (QFile file(path); !file.open(QIODevice::ReadOnly))
        return readFile(path).map([](const QByteArray& /*bytes*/) {});
    return info.size() == 0 ? fail("it is empty") : Status();
}

QStringList argumentsFor(const QString& path, const ImportOptions& options) {
    return {QFileInfo(path).absoluteFilePath(), options.unit ? QString::number(*options.unit, 'g', 17) : QString(),
            options.up ? QString(QChar('x' + *options.up)) : QString()};
}

} // namespace

Result<LoadedScene> importModel(const QString& path, const ImportOptions& options) {
    ORRERY_TRY(checkFile(path));
    FileAccess unasked;
    FileAccess& access = options.access ? *options.access : unasked;
    access.noteRead(path);

    QProcess process;
    process.start(options.program.isEmpty() ? bundledImporter() : options.program,
                  argumentsFor(path, options) + access.allowed(), QIODevice::ReadOnly);
    auto messages = runToEnd(process, options, access);
    ORRERY_TRY(messages);

    ORRERY_TRY(options.progress.reach(importersShare, "Building the scene"));
    auto loaded = readScene(viewOf(process.readAllStandardOutput()));
    ORRERY_TRY(loaded);
    ORRERY_TRY(options.progress.reach(1, "Building the scene"));
    loaded->warnings = *std::move(messages);
    return loaded;
}

} // namespace orrery
