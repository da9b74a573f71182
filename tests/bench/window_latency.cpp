#include "app/window/main_window.h"
#include "engine/io/opening/opening.h"
#include "viewer/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>

namespace orrery {
namespace {

/// The times between turns of the event loop while the window plays, sorted.
std::vector<double> pausesWhile(MainWindow& window, const std::function<bool()>& goesOn) {
    std::vector<double> milliseconds;
    window.workspace().playhead().setPlaying(true);
    for (QElapsedTimer clock; goesOn();) {
        clock.start();
        window.viewport().redraw();
        QApplication::processEvents();
        milliseconds.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(milliseconds);
    return milliseconds;
}

int measure(const QString& file) {
    const auto loaded = openScene(file);
    applyTheme(true);
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    if (!loaded || !QTest::qWaitForWindowExposed(&window)) {
        fmt::print(stderr, "{}\n", loaded ? "the window did not open" : loaded.error().message);
        return 1;
    }
    window.document().replace(loaded->scene);
    const auto busy = pausesWhile(window, [&] { return window.workspace().isSimulating(); });
    const auto idle = pausesWhile(window, [turns = 60]() mutable { return turns-- > 0; });
    for (const auto& [name, pauses] : {std::pair("while simulating", &busy), {"once recorded", &idle}})
        if (!pauses->empty())
            fmt::print("{}: median {:.0f} ms, longest {:.0f} ms, in {} frames\n", name, (*pauses)[pauses->size() / 2],
                       pauses->back(), pauses->size());
    return 0;
}

} // namespace
} // namespace orrery

/// `window_latency SCENE`: how long input waits for the window while physics runs, and without it.
int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("orrery-bench");
    return orrery::measure(QApplication::arguments().value(1));
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
