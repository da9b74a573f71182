#include "tests/support/suite.h"

#ifdef ORRERY_TEST_WINDOWS
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Tests neither see nor change the settings of whoever runs them.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toLocal8Bit());

    const Application application(argc, argv);
    return orrery::test::runSuites(Application::arguments());
}
