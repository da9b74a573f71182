#include "app/window/run_window.h"

#include "app/window/main_window.h"
#include "viewer/theme.h"

#include <QApplication>
#include <QSettings>

namespace orrery {

Status runWindow(const std::string& file, const std::vector<std::string>& overrides, char** argv) {
    if (file.empty() && !overrides.empty())
        return fail("--set needs a FILE to change");
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty))
        return fail("there is no display for the window; the subcommands in `orrery --help` need none");

    int argc = 1;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("orrery");
    QApplication::setApplicationName("orrery");
    QApplication::setApplicationVersion(ORRERY_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/orrery.svg"));
    applyTheme(!QSettings().value("window/light").toBool());

    MainWindow& window = MainWindow::openNew();
    if (!file.empty())
        window.files().open(QString::fromStdString(file), overrides);
    window.files().offerRecovery();
    QApplication::exec();
    return {};
}

} // namespace orrery
