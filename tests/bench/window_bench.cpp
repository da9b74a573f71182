#include "app/window/main_window.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "tests/bench/timing.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/theme.h"

#include <QApplication>
#include <QTest>

#include <ctime>
#include <map>

namespace orrery::bench {
namespace {

constexpr int rounds = 15;

/// Each answer includes the moment at the playhead and the repainting of every panel but the viewport.
class Answers {
public:
    explicit Answers(MainWindow& window) : window_(window) {}

    void time(const std::string& name, const std::function<void()>& action) {
        seconds_[name].push_back(secondsOf([&] {
            action();
            window_.workspace().moment();
            QApplication::processEvents();
        }));
    }

    void print() const {
        for (const auto& [name, seconds] : seconds_)
            fmt::print("\"{}\": {}, ", name, median(seconds));
    }

private:
    MainWindow& window_;
    std::map<std::string, std::vector<double>> seconds_;
};

void timeEdits(MainWindow& window, Answers& answers, int round) {
    Document& document = window.document();
    const Occurrences& occurrences = window.workspace().occurrences();
    const Path path = occurrences.pathOf(occurrences.size() * static_cast<std::size_t>(round + 1) / (rounds + 1));
    answers.time("select", [&] { window.workspace().selection().set({path}); });
    answers.time("edit_and_undo", [&] {
        document.apply("Scale", setAttribute(document.scene(), path.back(), attr::scale, Vec3(1.1, 1, 1)));
        window.workspace().moment();
        document.history().undo();
    });
    answers.time("rename", [&] { document.apply("Rename", rename(document.scene(), path.back(), "Renamed")); });
    answers.time("undo", [&] { document.history().undo(); });
    answers.time("search", [&] { window.hierarchy().view().search(round % 2 == 0 ? "o" : "x1"); });
    answers.time("end_search", [&] { window.hierarchy().view().search(""); });
    answers.time("select_all", [&] { window.commands().action("edit.select_all")->trigger(); });
    answers.time("select_none", [&] { window.workspace().selection().set({}); });
}

/// The share of a core that the process uses while nobody touches the window.
double idleLoad() {
    constexpr int milliseconds = 3000;
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    const std::clock_t before = std::clock();
    loop.exec();
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / (milliseconds / 1000.0);
}

Status measure(const QString& file) {
    const auto loaded = openScene(file);
    ORRERY_TRY(loaded);
    applyTheme(true);
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window))
        return fail("the window did not open");
    window.document().replace(loaded->scene);
    window.workspace().playhead().seek(window.workspace().playhead().duration() / 2);
    idleLoad(); // Lets the first drawing and the search for problems end.
    const double idle = idleLoad();
    window.viewport().setUpdatesEnabled(false);
    Answers answers(window);
    for (int round = 0; round < rounds; ++round)
        timeEdits(window, answers, round);
    fmt::print("{{");
    answers.print();
    fmt::print("\"idle_load\": {}}}\n", idle);
    return {};
}

} // namespace
} // namespace orrery::bench

/// `window_bench SCENE`: the seconds that the window takes to answer, drawing aside.
int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("orrery-bench");
    const auto status = orrery::bench::measure(QApplication::arguments().value(1));
    if (!status)
        std::fputs(status.error().message.c_str(), stderr);
    return status ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
