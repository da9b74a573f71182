#include "editor/sweep/trial_chart.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/material.h"
#include "tests/support/suite.h"
#include "tests/sweep/sliding_crate.h"
#include "tests/window/driver.h"
#include "viewer/analysis/row_list.h"

#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace orrery::test {
namespace {

/// Someone at the Sweep panel, with the crate selected.
class Sweeper : public Driver {
public:
    explicit Sweeper(const QString& command = "Sweep") {
        open(folder().write("crate.orrery", sceneText(slidingCrateNodes, slidingCrateMaterials)));
        clickRow("/Crate");
        choose({"Physics", "Analysis", command});
        fill("sweep time", "3");
    }

    SweepSession& session() const { return *window().findChild<SweepSession*>(); }
    double friction() const { return scene().materialOf(node("/Crate")).get(attr::friction); }
    std::string status() const { return find<QLabel>("status").text().toStdString(); }
    std::size_t ghosts() const { return viewport().picture().figures.size(); }

    void add(const QString& list, const QStringList& trail) const {
        auto& button = find<QToolButton>("add " + list);
        button.menu()->popup(button.mapToGlobal(QPoint()));
        for (const QString& entry : trail)
            chooseInOpenMenu(entry);
    }
    void fill(const QString& field, std::string_view text) const {
        click(find<QLineEdit>(field));
        press("Ctrl+A");
        type(text);
    }
    void sweepFriction() const {
        add("vary", {"Material", "Friction"});
        add("measure", {"Position X"});
    }
    bool run() const {
        click(find<QPushButton>("run"));
        return QTest::qWaitFor([&] { return !session().isRunning(); }, 60'000);
    }
    void clickTrial(std::size_t trial) const {
        auto& chart = find<TrialChart>("chart");
        click(chart, chart.placeOf(trial).value().toPoint());
    }
};

} // namespace

class SweepPanelTest : public QObject {
    Q_OBJECT

private slots:
    void trialsAreRowsDotsAndGhostsAndAClickAppliesOne() {
        const Sweeper user;
        user.sweepFriction();
        QVERIFY(user.run());
        QCOMPARE(user.status(), "11 trials.");
        QCOMPARE(user.time(), 3.0);
        QCOMPARE(user.undoSteps(), 0);
        auto& table = user.find<RowList>("trial table");
        QCOMPARE(table.model()->rowCount(), 11);
        QCOMPARE(table.model()->index(1, 1).data().toString(), "0.3");
        VERIFY_NEAR(table.model()->index(1, 2).data().toDouble(), slideOfCrate(0.3), 0.05);
        user.awaitPhysics();
        QCOMPARE(user.ghosts(), 10U); // One trial is the scene itself.
        VERIFY_NEAR(user.viewport().picture().figures[0].meshPlacement.pose.position.x, slideOfCrate(0.25), 0.05);

        user.click(*table.viewport(), table.visualRect(table.model()->index(1, 1)).center());
        QCOMPARE(user.friction(), 0.3);
        user.clickTrial(9);
        QCOMPARE(user.friction(), 0.7);
        QCOMPARE(table.currentIndex().row(), 9);
        QCOMPARE(user.position("/Crate").x, user.session().trials()[9].results[0].get<double>());
        QCOMPARE(user.undoSteps(), 2);
        user.press("Ctrl+Z");
        QCOMPARE(user.friction(), 0.3);
        QCOMPARE(user.status(), "11 trials.");

        user.click(user.find<QToolButton>("ghosts"));
        QCOMPARE(user.ghosts(), 0U);
        user.window().document().apply("Edit", with(user.scene(), "/Crate:body.mass=9"));
        VERIFY_MENTIONS(user.status(), "The scene has changed");
        user.click(user.find<QToolButton>("copy table"));
        VERIFY_MENTIONS(QGuiApplication::clipboard()->text().toStdString(), "/Crate:position.x\terror\n1\t0.25\t3.");
        user.click(user.find<QToolButton>("copy command line"));
        VERIFY_MENTIONS(
            QGuiApplication::clipboard()->text().toStdString(),
            "crate.orrery --vary '/Crate:material.friction=0.25:0.75:0.05' --measure /Crate:position.x --time 3");
    }

    void twoVariablesMakeAHeatMapWhoseCellIsOneStep() {
        const Sweeper user;
        user.sweepFriction();
        user.fill("step", "0.25");
        user.add("vary", {"Body", "Velocity X"});
        QVERIFY(user.run());
        QCOMPARE(user.find<QComboBox>("against").currentText(), "friction × velocity.x");
        auto& chart = user.find<TrialChart>("chart");
        const QImage image = chart.grab().toImage();
        QCOMPARE(image.pixelColor(chart.placeOf(10)->toPoint()).rgb(), resultColor(1).rgb());
        QCOMPARE(image.pixelColor(chart.placeOf(22)->toPoint()).rgb(), resultColor(0).rgb());
        user.clickTrial(32);
        QCOMPARE(user.friction(), 0.75);
        QCOMPARE(user.node("/Crate").get(attr::bodyVelocity), Vec3(7.5, 0, 0));
        QCOMPARE(user.undoSteps(), 1);
    }

    void goalSeekOffersWhatItFinds() {
        const Sweeper user("Goal Seek");
        user.sweepFriction();
        QVERIFY(user.run());
        QCOMPARE(user.status(), "The target needs a number.");
        user.fill("target", "3");
        QVERIFY(user.run());
        VERIFY_MENTIONS(user.status(), "Found in");
        user.click(user.find<QPushButton>("apply"));
        VERIFY_NEAR(user.position("/Crate").x, 3, 3e-4);
        QCOMPARE(user.undoSteps(), 1);
    }

    void cancellingKeepsTheRowsSoFarAndAnotherSceneDropsThem() {
        const Sweeper user;
        user.sweepFriction();
        user.fill("step", "0.00001");
        QVERIFY(user.run());
        VERIFY_MENTIONS(user.status(), "limit of 10000 trials");
        user.fill("step", "0.0001");
        user.fill("sweep time", "100");
        user.press("Return");
        QTRY_VERIFY_WITH_TIMEOUT(!user.session().trials().empty(), 60'000);
        VERIFY_MENTIONS(user.notice("sweep"), "Sweeping");
        QCOMPARE(user.find<QPushButton>("run").text(), "Cancel");
        QVERIFY(user.run());
        VERIFY_MENTIONS(user.status(), " of 5001 trials.");
        QVERIFY(user.ghosts() > 0);
        user.window().commands().action("file.new_scene")->trigger();
        QTRY_VERIFY(user.session().trials().empty());
        QCOMPARE(user.ghosts(), 0U);
    }
};

ORRERY_SUITE(SweepPanelTest)

} // namespace orrery::test

#include "sweep_panel_test.moc"
