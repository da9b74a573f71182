#include "app/cli/recording/record_program.h"

#include "app/cli/recording/capture_service.h"
#include "app/cli/recording/child_program.h"
#include "app/cli/terminal.h"
#include "engine/io/files/file_stream.h"
#include "engine/io/files/input_file.h"
#include "recorders/preload/protocol.h"

#include <QDir>
#include <QStandardPaths>

#include <fcntl.h>
#include <poll.h>

namespace orrery::cli {
namespace {

/// Beside this executable in a build folder, and in lib/orrery once installed.
Result<std::string> bundledRecorder() {
    const QDir folder = QFileInfo(QFileInfo("/proc/self/exe").symLinkTarget()).dir();
    const QString installed = QDir::cleanPath(folder.filePath("../lib/orrery/recorder.so"));
    for (const QString& path : {folder.filePath("recorder.so"), installed})
        if (QFileInfo::exists(path))
            return path.toStdString();
    return fail("the recorder is missing from this installation: {}", installed.toStdString());
}

/// LD_PRELOAD has no way to say a space or a colon, so such a path is named by `handle`.
std::string nameForLoader(const std::string& path, Descriptor& handle) {
    if (path.find_first_of(" :") == std::string::npos)
        return path;
    handle.reset(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    return fmt::format("/proc/{}/fd/{}", getpid(), handle.number());
}

void appendToVariable(const char* name, const std::string& item) {
    const char* before = getenv(name);
    setenv(name, (before && *before ? before + (":" + item) : item).c_str(), 1);
}

/// Any word may name the program, as in `nice ./game`, or something that it reads.
std::vector<InputFile> inputsOf(const std::vector<std::string>& command) {
    std::vector<InputFile> inputs;
    for (const std::string& word : command) {
        const QString name = QString::fromStdString(word);
        for (const QString& path : {name, QStandardPaths::findExecutable(name)})
            if (QFileInfo(path).isFile())
                inputs.emplace_back(path);
    }
    return inputs;
}

int serveUntilEnd(ChildProgram& program, CaptureService& service, bool keepsLast) {
    for (;;) {
        std::vector<pollfd> sources{{program.signalSource(), POLLIN, 0}};
        for (const int source : service.sources())
            sources.push_back({source, POLLIN, 0});
        poll(sources.data(), sources.size(), -1);
        service.serve();
        while (const std::optional<ChildProgram::Signal> signal = program.nextSignal()) {
            if (keepsLast && signal->number == SIGUSR1)
                service.saveLastSeconds();
            else
                program.passOn(*signal);
        }
        if (const std::optional<int> status = program.exitStatus())
            return *status;
    }
}

} // namespace

Result<int> recordProgram(const RecordOptions& options) {
    ChildProgram program;
    const std::vector<InputFile> inputs = inputsOf(options.command);
    ORRERY_TRY(checkWritable(QString::fromStdString(options.output)));
    const auto recorder = bundledRecorder();
    ORRERY_TRY(recorder);
    CaptureService service(options);
    const auto socketName = service.listen();
    ORRERY_TRY(socketName);

    Descriptor handle;
    appendToVariable("LD_PRELOAD", nameForLoader(*recorder, handle));
    appendToVariable("ASAN_OPTIONS", "verify_asan_link_order=0"); // Or a sanitized program refuses to start.
    setenv(preload::socketVariable, socketName->c_str(), 1);
    ORRERY_TRY(program.start(options.command));

    const int status = serveUntilEnd(program, service, options.lastSeconds.has_value());
    service.serve();
    service.saveLastSeconds();
    for (const std::string& remark : service.remarks())
        warn(remark);
    if (!service.wasAsked())
        warn(fmt::format("no physics was seen in {}, so {} was not written; only a program that links the system's "
                         "Bullet or Box2D can be recorded like this, and recording.md has the other ways",
                         options.command.front(), options.output));
    return status;
}

} // namespace orrery::cli
