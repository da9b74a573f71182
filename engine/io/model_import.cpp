#include "engine/io/model_import.h"

#include "engine/core/text.h"
#include "engine/io/files.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcess>

namespace orrery {
namespace {

QString bundledImporter() {
    return QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).path() + "/orrery-import";
}

Warnings messagesIn(const QByteArray& output) {
    Warnings messages;
    for (const QByteArray& line : output.split('\n'))
        if (viewOf(line).starts_with(importerMessageMark))
            messages.emplace_back(viewOf(line).substr(importerMessageMark.size()));
    return messages;
}

Status runToEnd(QProcess& process, const ImportOptions& options) {
    constexpr int pollMilliseconds = 50;
    if (!process.waitForStarted())
        return fail("the importer {} did not start: {}", process.program().toStdString(),
                    process.errorString().toStdString());
    const QDeadlineTimer deadline(options.timeLimit);
    while (process.state() != QProcess::NotRunning && !process.waitForFinished(pollMilliseconds)) {
        if (!options.cancel.stop_requested() && !deadline.hasExpired())
            continue;
        process.kill();
        process.waitForFinished();
        if (options.cancel.stop_requested())
            return fail("the import was cancelled");
        return fail("the importer did not finish within {} s",
                    formatNumber(std::chrono::duration<double>(options.timeLimit).count()));
    }
    if (process.exitStatus() == QProcess::CrashExit)
        return fail("the importer crashed on it; the file may be damaged");
    return {};
}

} // namespace

Result<LoadedScene> importModel(const QString& path, const ImportOptions& options) {
    if (QFile file(path); !file.open(QIODevice::ReadOnly))
        return fail(readFile(path).error());

    QProcess process;
    process.start(options.program.isEmpty() ? bundledImporter() : options.program, {QFileInfo(path).absoluteFilePath()},
                  QIODevice::ReadOnly);
    ORRERY_TRY(runToEnd(process, options));
    Warnings messages = messagesIn(process.readAllStandardError());
    if (process.exitCode() != 0)
        return fail("{}", messages.empty() ? fmt::format("the importer exited with {}", process.exitCode())
                                           : messages.back());

    auto loaded = readScene(viewOf(process.readAllStandardOutput()));
    if (loaded)
        loaded->warnings = std::move(messages);
    return loaded;
}

} // namespace orrery
