#include "app/window/run_window.h"

#include "app/window/main_window.h"
#include "editor/script/script_watch.h"
#include "engine/io/script_files.h"
#include "viewer/theme.h"
#include "viewer/viewport/gl_canvas.h"
#include "viewer/worker.h"

#include <QApplication>
#include <QSettings>

#include <cstdio>
#include <cstdlib>

namespace orrery {

void startWindow(MainWindow& window, const WindowStart& start) {
    const QString file = QString::fromStdString(start.file);
    const QString script = QString::fromStdString(start.watchedScript);
    ScriptWatch& watch = window.scriptWatch();
    if (isScriptFile(file))
        return watch.offer(file);
    if (!file.isEmpty())
        window.files().open(file, start.overrides);
    for (const std::string& trajectory : start.trajectories)
        emit window.files().trajectoryChosen(QString::fromStdString(trajectory), start.angles);
    const auto begin = [&window, &watch, script, bookmark = start.bookmark] {
        bookmark.show(window.viewport(), window.notices());
        if (!script.isEmpty())
            watch.start(script);
    };
    if (file.isEmpty())
        return begin();
    // If the file cannot be opened, none of that is for whatever the user opens next.
    auto* opening = new QObject(&window);
    QObject::connect(&window.files(), &DocumentFiles::opened, opening, begin);
    QObject::connect(&window.files(), &DocumentFiles::changed, opening, [&window, opening] {
        if (!window.files().isBusy())
            opening->deleteLater();
    });
}

Status runWindow(const WindowStart& start, char** argv) {
    const bool isScript = isScriptFile(QString::fromStdString(start.file));
    if ((start.file.empty() || isScript) && !start.overrides.empty())
        return fail("--set needs a FILE to change");
    if ((start.file.empty() || isScript) && !start.trajectories.empty())
        return fail("--trajectory needs a FILE to change");
    if ((start.file.empty() || isScript) && !start.bookmark.isEmpty())
        return fail("--time and --select need a FILE to open");
    if (!start.watchedScript.empty()) {
        if (isScript)
            return fail("the FILE after --watch SCRIPT must be a scene or a model");
        ORRERY_TRY(readScriptFile(QString::fromStdString(start.watchedScript)));
    }
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        return fail("there is no display for the window; the subcommands in `orrery --help` need none");

    QSurfaceFormat::setDefaultFormat(GlCanvas::surfaceFormat());
    QApplication::setDesktopFileName("local.orrery.Orrery"); // Wayland finds the icon by it.
    int argc = 1;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("orrery");
    QApplication::setApplicationName("orrery");
    QApplication::setApplicationVersion(ORRERY_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/orrery.svg"));
    applyTheme(!QSettings().value("window/light").toBool());

    MainWindow& window = MainWindow::openNew();
    startWindow(window, start);
    window.files().offerRecovery();
    QApplication::exec();
    // Work that cannot be interrupted would hold up the exit, or crash in it.
    if (!Worker::awaitLeftovers(std::chrono::seconds(1))) {
        std::fflush(stdout);
        std::_Exit(EXIT_SUCCESS);
    }
    return {};
}

} // namespace orrery
