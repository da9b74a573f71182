#include "app/cli/command_line.h"
#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/window/run_window.h"
#include "editor/files/file_grants.h"

#include <QGuiApplication>

namespace orrery {
namespace {

template <class Options>
std::unique_ptr<QCoreApplication> applicationFor(const Options& /*options*/, int& argc, char** argv) {
    return std::make_unique<QCoreApplication>(argc, argv);
}

/// Overlays need fonts, and so a platform: one that never looks for a display or a desktop's theme.
std::unique_ptr<QCoreApplication> applicationFor(const cli::RenderOptions& /*options*/, int& argc, char** argv) {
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

template <class Options>
Status start(const cli::CommonOptions& common, const Options& options, char** argv) {
    int argc = 1;
    const auto application = applicationFor(options, argc, argv);
    Stage stage(cli::simulationOptions(common));
    const auto inputs = cli::load(stage, common);
    ORRERY_TRY(inputs);
    ORRERY_TRY(cli::run(stage, common, options));
    return cli::flushOutput();
}

Status start(const cli::CommonOptions& common, const cli::WindowOptions& options, char** argv) {
    FileGrants::allowEverywhere(cli::allowedFolders(common));
    return runWindow({common.file, common.overrides, options.watchedScript}, argv);
}

int runProgram(int argc, char** argv) {
    const auto invocation = cli::parse(argc, argv);
    if (!invocation)
        return invocation.error();
    const Status status =
        std::visit([&](const auto& options) { return start(invocation->common, options, argv); }, invocation->command);
    if (status)
        return cli::Success;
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
