#include "engine/scene/attributes/transform.h"
#include "tests/support/counting_backend.h"
#include "tests/support/level_arm.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/analysis/csv_export.h"
#include "viewer/analysis/event_page.h"
#include "viewer/analysis/plot_legend.h"
#include "viewer/analysis/plot_page.h"
#include "viewer/analysis/problem_page.h"
#include "viewer/timeline/timeline_panel.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScopeGuard>
#include <QTabBar>
#include <QToolButton>

namespace orrery::test {
namespace {

template <class T>
T& partOf(const Driver& user) {
    return *user.window().findChild<T*>();
}

void openPage(const Driver& user, const QString& title) {
    auto& tabs = user.find<QTabBar>("pages");
    for (int index = 0; index < tabs.count(); ++index)
        if (tabs.tabText(index) == title)
            user.click(tabs, tabs.tabRect(index).center());
}

void pick(const Driver& user, const QString& boxName, const QString& start) {
    auto& box = user.find<QComboBox>(boxName);
    user.chooseInBox(box, box.itemText(box.findText(start, Qt::MatchStartsWith)));
}

void clickCell(const Driver& user, RowList& list, int row, int column = 0) {
    user.click(*list.viewport(), list.visualRect(list.model()->index(row, column)).center());
}

QStringList exportedRows(const Driver& user, const QString& command, const QString& name) {
    user.choose({"Physics", "Analysis", command});
    user.enterFileName(user.folder().path(name));
    const bool isDone = QTest::qWaitFor([&] { return !partOf<CsvExport>(user).isBusy(); });
    return QString::fromStdString(isDone ? user.folder().read(name + ".csv") : "").trimmed().split('\n');
}

/// A trigger that jumps onto 500 posts and off again, 200 times in all.
std::string busyTrigger() {
    std::string nodes;
    for (int id = 1; id <= 500; ++id)
        nodes += fmt::format(R"({{"id": {}, "name": "Post", "visible": false, "shape": {{"type": "sphere"}},
                                  "body": {{"type": "static"}}}},)",
                             id);
    std::vector<std::string> keys;
    for (int key = 0; key <= 200; ++key)
        keys.push_back(
            fmt::format(R"({{"time": {}, "value": [{}, 0, 0], "ease": "step"}})", key / 50.0, key % 2 == 0 ? 9 : 0));
    return nodes +
           fmt::format(R"({{"id": 501, "name": "Zone", "shape": {{"type": "sphere"}}, "body": {{"type": "kinematic"}},
                                    "collider": {{"trigger": true}}, "tracks": {{"position": [{}]}}}})",
                       fmt::join(keys, ","));
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void aPlotFollowsTheSelectionThePlayheadAndEdits() {
        const Driver user(twoWorldNodes);
        auto& page = partOf<PlotPage>(user);
        const auto& data = partOf<PlotData>(user);
        auto& legend = partOf<PlotLegend>(user);
        openPage(user, "Plots");
        QVERIFY(page.isVisible() && page.height() >= 150);
        VERIFY_MENTIONS(page.emptyText().toStdString(), "Select a body");

        user.clickRow("/Earth/Ball");
        user.clickRow("/Moon/Ball", Qt::ControlModifier);
        pick(user, "quantity", "Speed");
        QTRY_VERIFY(!data.isMeasuring());
        QCOMPARE(data.lines().at(1).label, "Moon/Ball");
        const TimeAxis& axis = user.window().timeline().axis();
        user.drag(page, {qRound(axis.xOf(3)), 40}, {qRound(axis.xOf(1)), 40});
        QCOMPARE(user.time(), 1.0);
        QCOMPARE(legend.readoutOf(0), "9.810 m/s");
        QCOMPARE(legend.readoutOf(1), "1.620 m/s");

        const QImage before = page.grab(page.rect().adjusted(TimeAxis::gutter, 0, 0, 0)).toImage();
        user.click(legend, {40, PlotLegend::rowHeight / 2});
        QVERIFY(!data.lines()[0].isShown);
        QVERIFY(page.grab(page.rect().adjusted(TimeAxis::gutter, 0, 0, 0)).toImage() != before);

        user.window().document().apply("Edit", Result<Scene>(with(user.scene(), "/Moon:gravity=0,-2,0")));
        QTRY_VERIFY(!data.isMeasuring());
        QCOMPARE(legend.readoutOf(1), "2.000 m/s");
    }

    void aPushOrAJointPlotsItsBodies() {
        const Driver user(R"(
            {"id": 1, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}, "children": [2]},
            {"id": 2, "name": "Kick", "type": "push"},
            {"id": 3, "name": "Bob", "position": [2, 0, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
            {"id": 4, "name": "Rod", "type": "joint", "joint": {"type": "fixed", "a": 3, "b": 1}})");
        const auto& data = partOf<PlotData>(user);
        openPage(user, "Plots");
        pick(user, "quantity", "Speed");
        user.clickRow("/Ball/Kick");
        QCOMPARE(data.lines().size(), 1U);
        QCOMPARE(data.lines()[0].label, "Ball");
        user.clickRow("/Rod");
        QCOMPARE(data.lines().size(), 2U);
        QCOMPARE(data.lines()[0].label, "Bob");
    }

    void aJointIsPlottedAndExportedWithItsUnits() {
        const Driver user(levelArmNodes);
        const auto& data = partOf<PlotData>(user);
        openPage(user, "Plots");
        pick(user, "quantity", "Joint travel");
        VERIFY_MENTIONS(partOf<PlotPage>(user).emptyText().toStdString(), "Select a joint");
        user.clickRow("/Pivot");
        VERIFY_MENTIONS(partOf<PlotPage>(user).emptyText().toStdString(), "only turn");
        pick(user, "quantity", "Joint effort (N·m)");
        user.enterTime("1");
        QTRY_VERIFY(!data.isMeasuring());
        QCOMPARE(data.lines().at(0).label, "Pivot");
        QCOMPARE(partOf<PlotLegend>(user).readoutOf(0), "9.810 N·m");
        QCOMPARE(exportedRows(user, "Export Plot as CSV", "plot").mid(0, 2),
                 QStringList({"time_s,path,axis,effort_N_m", "0,/Pivot,angle,0"}));
        QCOMPARE(exportedRows(user, "Export All Joints as CSV", "all").size(), 1 + 81);
    }

    void thePlotAndAllBodiesExportAsCsv() {
        const Driver user(twoWorldNodes);
        user.clickRow("/Moon/Ball");
        user.press("F6");
        const QStringList plot = exportedRows(user, "Export Plot as CSV", "plot");
        QCOMPARE(plot.size(), 1 + 481);
        QCOMPARE(plot.mid(0, 2), QStringList({"time_s,path,x_m,y_m,z_m", "0,/Moon/Ball,0,10,0"}));
        QCOMPARE(exportedRows(user, "Export All Bodies as CSV", "all").size(), 1 + 4 * 81);
        QCOMPARE(user.notice("csv"), "Exported all.csv.");
    }

    void anExportThatWaitsForPhysicsCanBeCancelled() {
        std::atomic<bool> isHeld = true;
        CountingBackend backend;
        backend.beforeStep = [&] { isHeld.wait(true); };
        const Driver user(twoWorldNodes, {.backends = backend.backends()});
        const auto release = qScopeGuard([&] {
            isHeld = false;
            isHeld.notify_all();
        });
        user.choose({"Physics", "Analysis", "Export All Bodies as CSV"});
        user.enterFileName(user.folder().path("all.csv"));
        QCOMPARE(user.notice("csv"), "Exporting all.csv…");
        user.click(*user.window().notices().findChild<QPushButton*>());
        QTRY_VERIFY(!partOf<CsvExport>(user).isBusy());
        QCOMPARE(user.folder().names(), QStringList{"scene.orrery"});
        QCOMPARE(user.notice("csv"), "");
    }

    void eventsFollowTheSelectionAndLeadToTheirMoment() {
        const Driver user(twoWorldNodes);
        user.press("F7");
        const EventModel& model = partOf<EventPage>(user).model();
        auto& list = user.find<RowList>("events");
        const QAbstractItemModelTester tester(list.model());
        QTRY_VERIFY(!model.isListing());
        QCOMPARE(model.rowCount(), 2);

        clickCell(user, list, 1);
        VERIFY_NEAR(user.time(), std::sqrt(2 * 9.5 / 1.62), 0.02);
        QCOMPARE(user.selected(), QStringList{"/Moon/Ball"});
        QCOMPARE(model.rowCount(), 2);
        user.press("Up");
        QCOMPARE(user.selected(), QStringList{"/Earth/Ball"});
        clickCell(user, list, 0, EventModel::First);
        QCOMPARE(user.selected(), QStringList{"/Earth/Floor"});
        user.scrubTo(3.9);
        QCOMPARE(list.currentIndex().row(), 1);

        user.clickRow("/Moon");
        QTRY_VERIFY(!model.isListing());
        QCOMPARE(user.find<QLabel>("summary").text(), "1 event of Moon");
        QCOMPARE(model.index(0, EventModel::Second).data().toString(), "/Moon/Ball");
        user.click(user.find<QCheckBox>("ofSelection"), {8, 8});
        QTRY_COMPARE(model.rowCount(), 2);
        pick(user, "types", "Triggers");
        QTRY_COMPARE(list.emptyText(), "No such events.");
        QCOMPARE(model.rowCount(), 0);
    }

    void theListFollowsThePlayheadThroughAHundredThousandEvents() {
        const Driver user(busyTrigger());
        user.press("F7");
        const EventModel& model = partOf<EventPage>(user).model();
        QTRY_VERIFY_WITH_TIMEOUT(!model.isListing(), 60'000);
        QCOMPARE(model.rowCount(), 100'000);
        user.scrubTo(3.05);
        auto& list = user.find<RowList>("events");
        QCOMPARE(list.currentIndex().row(), 152 * 500 - 1);
        QVERIFY(list.viewport()->rect().contains(list.visualRect(list.currentIndex())));
    }

    void keysGoToTheNextAndPreviousImpact() {
        const Driver user(twoWorldNodes);
        QTRY_VERIFY(!user.workspace().isSimulating());
        user.clickRow("/Moon/Ball");
        user.press("N");
        const double landing = user.time();
        VERIFY_NEAR(landing, std::sqrt(2 * 9.5 / 1.62), 0.02);
        user.press("Shift+N");
        QCOMPARE(user.time(), landing);
        QCOMPARE(user.notice("impact"), "The selection has no earlier impact.");
        user.press("Ctrl+Shift+A");
        user.press("Shift+N");
        VERIFY_NEAR(user.time(), std::sqrt(2 * 9.5 / 9.81), 0.02);
    }

    void aProblemLeadsToItsNodeAndTimeAndGoesOnceCured() {
        const Driver user(floorNode + R"(, {"id": 1, "name": "Crate", "spawn": 1, "position": [0, 0.2, 0],
            "shape": {"type": "box"}, "body": {"type": "dynamic"}})");
        const auto& model = partOf<ProblemModel>(user);
        QTRY_VERIFY(!model.isChecking());
        auto& count = user.find<QToolButton>("problemCount");
        QCOMPARE(count.text(), "1 problem");
        QTRY_VERIFY(count.width() >= count.sizeHint().width());
        user.click(count);
        auto& list = user.find<RowList>("problems");
        clickCell(user, list, 0);
        QCOMPARE(user.time(), 1.0);
        QCOMPARE(user.selected(), QStringList{"/Crate"});

        user.enterNumber(attr::position, 1, "0.5");
        QTRY_VERIFY(!model.isChecking());
        QVERIFY(model.rowCount() == 0 && count.isHidden());
        QCOMPARE(list.emptyText(), "No problems found.");
    }

    void aWorldThatBlowsUpIsAnnouncedWhileTheOtherGoesOn() {
        const Driver user(twoWorldNodes);
        user.window().document().apply("Edit", Result<Scene>(with(user.scene(), "/Moon:gravity=0,1e9,0")));
        QTRY_VERIFY(!partOf<ProblemModel>(user).isChecking());
        VERIFY_MENTIONS(user.notice("problem"), "World /Moon stopped after");
        QCOMPARE(user.workspace().playback()->worlds[1].recordedUntil(), 4.0);
        user.click(*user.window().notices().findChild<QPushButton*>());
        QVERIFY(partOf<ProblemPage>(user).isVisible());
        QCOMPARE(user.selected(), QStringList{"/Moon/Ball"});
        VERIFY_NEAR(user.time(), 0.3, 0.02);
    }
};

ORRERY_SUITE(AnalysisTest)

} // namespace orrery::test

#include "analysis_test.moc"
