#include "editor/animation/dope_sheet.h"
#include "editor/models/model_sources.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/source.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/inspector/clip_list.h"
#include "viewer/inspector/source_section.h"
#include "viewer/timeline/timeline_panel.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace orrery::test {
namespace {

const std::string dog = R"(
    {"id": 1, "name": "Dog", "children": [2, 3, 4]}, {"id": 2, "name": "Leg", "shape": {"type": "box"}},
    {"id": 3, "name": "Walk", "type": "clip", "clip": {"plays": true}, "channels": [{"node": 2, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [2, 0, 0]}]}]},
    {"id": 4, "name": "Run", "type": "clip", "channels": [{"node": 2, "attribute": "position",
     "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 2, "value": [8, 0, 0]}]}]})";

std::string sail(int height) {
    return fmt::format("v 0 0 0\nv 100 0 0\nv 0 {} 0\nf 1 2 3\n", height);
}

Vec3 sizeOfScene(const Driver& user) {
    return visibleExtent(user.workspace().moment()->tableau).bounds.size();
}

bool awaitReimport(const Driver& user) {
    return QTest::qWaitFor([&] { return !user.window().jobs().isBusy(); }, 30'000);
}

/// Waits for a notice that has it.
bool choseInNotice(const Driver& user, const QString& label) {
    return QTest::qWaitFor([&] {
        for (QPushButton* button : user.window().notices().findChildren<QPushButton*>())
            if (button->isVisible() && button->text() == label) {
                button->click();
                return true;
            }
        return false;
    });
}

} // namespace

class ModelsWindowTest : public QObject {
    Q_OBJECT
private slots:
    void theInspectorSwitchesAndLoopsClips() {
        const Driver user(dog);
        user.clickRow("/Dog");
        const ClipList& list = user.find<ClipList>("clips");
        user.click(*list.findChildren<QToolButton*>("play").at(1));
        user.click(*list.findChildren<QToolButton*>("loop").at(1));
        QCOMPARE(user.undoSteps(), 2);
        QVERIFY(!list.findChildren<QToolButton*>("play").at(0)->isChecked());
        user.click(*list.findChildren<QToolButton*>("open").at(1));
        QCOMPARE(user.selected(), QStringList{"/Dog/Run"});
        user.enterNumber(attr::clipSpeed, 0, "2");
        user.enterTime("3.5");
        VERIFY_NEAR(user.position("/Dog/Leg").x, 4, 1e-9);
    }

    void barsInTheDopeSheetAreClickedMovedAndStretched() {
        const Driver user(dog);
        DopeSheet& sheet = *user.window().findChild<DopeSheet*>();
        const auto onRun = [&](double time) {
            return QPoint(qRound(user.window().timeline().axis().xOf(time)), 3 * TrackList::rowHeight / 2);
        };
        user.click(sheet, onRun(1));
        QVERIFY(user.node("/Dog/Run").get(attr::clipPlays) && !user.node("/Dog/Walk").get(attr::clipPlays));
        user.drag(sheet, onRun(0.5), onRun(1.5));
        VERIFY_NEAR(user.node("/Dog/Run").get(attr::clipOffset), 1, 1e-9);
        user.drag(sheet, onRun(3), onRun(2));
        VERIFY_NEAR(user.node("/Dog/Run").get(attr::clipSpeed), 2, 1e-9);
        QCOMPARE(user.undoSteps(), 3);
    }

    void aModelWithoutUnitsIsResizedInOneStep() {
        const Driver user;
        user.dropFile(user.folder().write("sail.obj", sail(200)));
        user.awaitFiles();
        VERIFY_MENTIONS(user.notice("unit"), "100 × 200 × 0 m");
        QVERIFY(choseInNotice(user, "Use cm") && awaitReimport(user));
        VERIFY_NEAR(sizeOfScene(user), Vec3(1, 2, 0), 1e-6);

        user.clickRow("/sail");
        const auto& section = user.find<SourceSection>("source");
        user.window().inspector().reveal(user.window().inspector().source());
        QCOMPARE(user.find<QComboBox>("unit", &section).currentText(), "centimetres");
        user.chooseInBox(user.find<QComboBox>("up", &section), "Z");
        QVERIFY(awaitReimport(user));
        QCOMPARE(user.find<QLabel>("size", &section).text(), "1 × 0 × 2 m");
        QCOMPARE(user.undoSteps(), 2);
        user.window().document().history().undo();
        QCOMPARE(user.find<QComboBox>("up", &section).currentText(), "automatic");
        VERIFY_NEAR(sizeOfScene(user), Vec3(1, 2, 0), 1e-6);
    }

    void aChangedMovedOrBrokenFile() {
        const Driver user;
        const QString file = user.folder().write("sail.obj", sail(200));
        user.open(file);
        user.clickRow("/sail");
        user.choose({"Physics", "Make Static"});
        user.folder().write("sail.obj", sail(300));
        QVERIFY(choseInNotice(user, "Re-import") && awaitReimport(user));
        QVERIFY(sizeOfScene(user).y == 300 && user.node("/sail").hasBody());
        QCOMPARE(user.notice(ModelSources::offerTopic), "");

        QVERIFY(QFile::remove(file));
        const QString moved = user.folder().write("moved.obj", sail(400));
        user.choose({"File", "Re-import"});
        user.enterFileName(moved);
        QVERIFY(awaitReimport(user));
        QCOMPARE(sizeOfScene(user).y, 400.0);
        QCOMPARE(user.node("/sail").get(attr::sourceFile), moved.toStdString());

        user.folder().write("moved.obj", "");
        user.choose({"File", "Re-import"});
        QVERIFY(awaitReimport(user));
        VERIFY_MENTIONS(user.notice(ModelSources::jobTopic), "moved.obj");
        QVERIFY(sizeOfScene(user).y == 400 && user.undoSteps() == 3);
    }

    void aMapIsChosenShownAndCleared() {
        const Driver user(floorNode);
        QImage image(8, 4, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(user.folder().path("bumps.png")));
        user.clickRow("/Floor");
        user.window().commands().action("edit.new_material")->trigger();
        Inspector& inspector = user.window().inspector();
        AttributeRow& map = inspector.row(Inspector::Subject::Material, attr::normalTexture);
        const AttributeRow& strength = inspector.row(Inspector::Subject::Material, attr::normalScale);
        QVERIFY(!strength.isVisible());

        user.find<QPushButton>("choose", &map).click();
        user.enterFileName(user.folder().path("bumps.png"));
        QCOMPARE(user.find<QPushButton>("choose", &map).text(), "8 × 4");
        const auto& thumbnail = user.find<QLabel>("thumbnail", &map);
        QTRY_VERIFY(!thumbnail.pixmap().isNull());
        QCOMPARE(thumbnail.pixmap().toImage().pixelColor(5, 5), QColor(Qt::red));
        QVERIFY(strength.isVisible());
        user.find<QToolButton>("clear", &map).click();
        QVERIFY(user.scene().materialOf(user.node("/Floor")).get(attr::normalTexture).empty());
    }

    void aModelFallsOntoAFloor() {
        const Driver user;
        user.dropFile("/usr/share/assimp/models/glTF2/BoxTextured-glTF-Binary/BoxTextured.glb");
        QCOMPARE(user.childrenOf("/").size(), 1);
        const std::string model = "/" + user.childrenOf("/").front().toStdString();
        user.choose({"Physics", "Drop onto a Floor"});
        QVERIFY(user.workspace().playhead().isPlaying());

        const auto gapAt = [&](double time) {
            user.scrubTo(time);
            user.awaitPhysics();
            const auto boundsOf = [&](std::string_view path) {
                return user.viewport().picture().boundsOf(
                    user.workspace().occurrences().find(pathIn(user.scene(), path)));
            };
            return boundsOf(model).min.y - boundsOf("/Floor").max.y;
        };
        QVERIFY(gapAt(0) > 0.3);
        VERIFY_NEAR(gapAt(6), 0, 0.02);
    }
};

ORRERY_SUITE(ModelsWindowTest)

} // namespace orrery::test

#include "models_test.moc"
