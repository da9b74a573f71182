#include "engine/io/model_import.h"

#include "engine/core/text.h"
#include "engine/io/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QFileInfo>
#include <QProcess>

#include <array>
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
    Warnings messages;

    void hear(QProcess& process) {
        while (process.canReadLine()) {
            const QByteArray line = process.readLine().chopped(1);
            if (viewOf(line).starts_with(importerMessageMark))
                messages.emplace_back(viewOf(line).substr(importerMessageMark.size()));
            else if (viewOf(line).starts_with(importerProgressMark))
                report(viewOf(line).substr(importerProgressMark.size()));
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
Result<Warnings> runToEnd(QProcess& process, const ImportOptions& options) {
    constexpr int pollMilliseconds = 20;
    if (!process.waitForStarted())
        return fail("the importer {} did not start: {}", process.program().toStdString(),
                    process.errorString().toStdString());
    process.setReadChannel(QProcess::StandardError);
    Listener listener{options.progress};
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

    QProcess process;
    process.start(options.program.isEmpty() ? bundledImporter() : options.program, argumentsFor(path, options),
                  QIODevice::ReadOnly);
    auto messages = runToEnd(process, options);
    ORRERY_TRY(messages);

    ORRERY_TRY(options.progress.reach(importersShare, "Building the scene"));
    auto loaded = readScene(viewOf(process.readAllStandardOutput()));
    ORRERY_TRY(loaded);
    ORRERY_TRY(options.progress.reach(1, "Building the scene"));
    loaded->warnings = *std::move(messages);
    return loaded;
}

Result<double> readUnit(const std::string& text) {
    constexpr std::array<std::pair<std::string_view, double>, 6> units{
        {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}, {"km", 1000}}};
    for (const auto& [name, metres] : units)
        if (name == asciiLowerCase(text))
            return metres;
    if (const auto metres = parseNumber(text); metres && *metres >= 1e-9 && *metres <= 1e6)
        return *metres;
    return fail("m, cm, mm, in, ft, km or a number of metres from 1e-9 to 1e6");
}

Result<int> readUpAxis(const std::string& text) {
    const std::string name = asciiLowerCase(text);
    if (name != "x" && name != "y" && name != "z")
        return fail("x, y or z");
    return name[0] - 'x';
}

} // namespace orrery
