#include "app/cli/command_line.h"
#include "app/cli/staging.h"
#include "app/cli/terminal.h"
#include "app/window/run_window.h"
#include "editor/files/file_grants.h"

#include <QGuiApplication>

namespace orrery {
namespace {

/// Fonts need a platform: one that never looks for a display or a desktop's theme.
std::unique_ptr<QCoreApplication> applicationWithFonts(int& argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // On starting, Qt warns if there is no login session, which is usual on a server.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& message) {
            if (!message.startsWith("QStandardPaths:"))
                usual(type, context, message);
        });
    return std::make_unique<QGuiApplication>(argc, argv);
}

Status startSubcommand(const cli::Invocation& call, char** argv) {
    int argc = 1;
    const auto application =
        call.drawsText ? applicationWithFonts(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    Stage stage(cli::simulationOptions(call.common));
    const auto inputs = cli::load(stage, call.common);
    ORRERY_TRY(inputs);
    ORRERY_TRY(call.work(stage, call.common));
    return cli::flushOutput();
}

Status openWindow(const cli::Invocation& call, char** argv) {
    FileGrants::allowEverywhere(cli::allowedFolders(call.common));
    return runWindow({call.common.file,
                      call.common.overrides,
                      call.watchedScript,
                      call.common.trajectories,
                      call.common.angles,
                      {call.time, call.selected}},
                     argv);
}

int runProgram(int argc, char** argv) {
    const auto invocation = cli::parse(argc, argv);
    if (!invocation)
        return invocation.error();
    const auto start = invocation->work ? startSubcommand : openWindow;
    const Result<int> status =
        invocation->errand ? invocation->errand() : start(*invocation, argv).map([] { return int{cli::Success}; });
    if (status)
        return *status;
    cli::printLines("orrery: " + status.error().message, stderr);
    return cli::BadInput;
}

} // namespace
} // namespace orrery

int main(int argc, char** argv) {
    try {
        return orrery::runProgram(argc, argv);
    } catch (const std::bad_alloc&) {
        std::fputs("orrery: out of memory\n", stderr);
    } catch (const std::exception& error) {
        orrery::cli::printLines(std::string("orrery: ") + error.what(), stderr);
    }
    return orrery::cli::BadInput;
}
