#include "engine/authoring/structure.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/level_arm.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/inspector/number_box.h"
#include "viewer/layer_widgets.h"
#include "viewer/qt_text.h"

namespace orrery::test {
namespace {

const std::string painted = sceneText(
    R"(
    {"id": 1, "name": "A", "shape": {"type": "box"}, "material": 1, "position": [1, 0, 0]},
    {"id": 2, "name": "B", "shape": {"type": "box"}, "material": 2},
    {"id": 3, "name": "C", "shape": {"type": "box"}, "material": 2},
    {"id": 4, "name": "Bare", "shape": {"type": "box"}})",
    R"("materials": [{"id": 1, "name": "Ice", "friction": 0.1}, {"id": 2, "name": "Wood"}, {"id": 3, "name": "Spare"}])");

void select(const Driver& user, std::initializer_list<std::string_view> names) {
    std::vector<Path> paths;
    for (const std::string_view name : names)
        paths.push_back(pathIn(user.scene(), name));
    user.workspace().selection().set(paths);
}

std::string noteOf(const AttributeRow& row) {
    const auto* note = row.findChild<QLabel*>("simulated");
    return note->isVisible() ? note->text().toStdString() : "";
}

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private slots:
    void aJointShowsItsStartApartFromWhatItDoesAtThePlayhead() {
        const Driver user(levelArmNodes);
        const auto shown = [&](const QString& name) {
            user.awaitPhysics();
            return user.find<QLabel>(name, &user.find<QWidget>("jointReadout")).text();
        };
        const auto edit = [&](std::string_view assignment) {
            user.window().document().apply("Edit", with(user.scene(), assignment));
        };
        edit("/Pivot:joint.target_angle=60");
        user.clickRow("/Pivot");
        user.enterNumber(attr::jointAngle, 0, "20");
        QCOMPARE(shown("angle"), "20 °");
        user.enterTime("1");
        QCOMPARE(shown("angle"), "60 °");
        QCOMPARE(shown("effort"), "4.905 N·m");
        QCOMPARE(shown("force"), toQt(formatVector({0, 19.62, 0}) + " N"));
        QCOMPARE(user.numberBox(attr::jointAngle).text().left(2), "20");
        QCOMPARE(noteOf(user.row(attr::jointAngle)), "");

        edit("/Pivot:joint.type=wheel");
        QCOMPARE(shown("steer"), "0 °");
        edit("/Pivot:joint.break_force=1");
        QCOMPARE(shown("angle"), "does not hold");
        user.clickRow("/Bar");
        QVERIFY(!user.window().findChild<QWidget*>("jointReadout")->isVisible());
    }

    void materialFieldsShowAndEditEverySelectedMaterial() {
        const Driver user;
        user.open(user.folder().write("painted.orrery", painted));
        const auto frictions = [&] {
            QList<double> found;
            user.scene().materials().forEach([&](const Material& material) { found << material.get(attr::friction); });
            return found;
        };
        const double usual = frictions().back();
        select(user, {"/A", "/B", "/C", "/Bare"});
        AttributeRow& row = user.window().inspector().row(Inspector::Subject::Material, attr::friction);
        QVERIFY(row.isVisible());
        auto& box = *row.findChild<NumberBox*>();
        QCOMPARE(box.text(), "");
        QVERIFY(user.find<QLineEdit>("materialName").isReadOnly());
        QCOMPARE(user.find<QLineEdit>("materialName").placeholderText(), "2 materials");

        emit box.dragged(10); // A material that two nodes share moves once.
        emit box.dragEnded(false);
        VERIFY_NEAR(frictions()[0], 0.2, 1e-9);
        VERIFY_NEAR(frictions()[1], usual + 0.1, 1e-9);
        emit box.typed("0.9");
        QCOMPARE(frictions(), QList({0.9, 0.9, usual}));
        QVERIFY(box.text() == "0.9" && user.undoSteps() == 2);
        row.findChild<QToolButton*>("reset")->click();
        QCOMPARE(frictions(), QList({usual, usual, usual}));

        select(user, {"/B", "/C"});
        QCOMPARE(user.find<QLineEdit>("materialName").text(), "Wood");
        select(user, {"/A", "/B", "/Bare"});
        user.window().commands().action("edit.delete_material")->trigger();
        QCOMPARE(frictions().size(), 1);
    }

    void theDotIsThereIfAnySelectedNodeCanBeReset() {
        const Driver user;
        user.open(user.folder().write("painted.orrery", painted));
        select(user, {"/A", "/B"});
        user.click(user.find<QWidget>("reset", &user.row(attr::position)));
        QCOMPARE(user.position("/A"), Vec3(0));
    }

    void anEmptiedFieldInheritsAgain() {
        const Driver user(R"({"id": 1, "name": "Lab", "type": "physics_root"})");
        select(user, {"/Lab"});
        auto& box = *user.row(attr::rootSolverIterations).findChild<NumberBox*>();
        QCOMPARE(box.text(), "settings'");
        emit box.typed("20");
        QCOMPARE(user.node("/Lab").get(attr::rootSolverIterations), 20);
        emit box.typed("");
        QVERIFY(!user.node("/Lab").attributes.isSet(attr::rootSolverIterations));
        QCOMPARE(box.text(), "settings'");
    }

    void tickingALayerKeepsTheRestOfEachMask() {
        const Driver user(R"({"id": 1, "name": "A", "type": "probe", "probe": {"mask": 2}},
                             {"id": 2, "name": "B", "type": "probe", "probe": {"mask": 4}})");
        select(user, {"/A", "/B"});
        user.chooseFromButton(*user.row(attr::probeMask).findChild<LayerMaskButton*>(), "Layer 0");
        QCOMPARE(user.node("/A").get(attr::probeMask), 3);
        QCOMPARE(user.node("/B").get(attr::probeMask), 5);
    }

    void whatAScriptChangesStaysAuthoredWithItsValueBelow() {
        const Driver user(
            R"lua({"id": 1, "name": "Wheel", "shape": {"type": "box"}, "body": {"type": "dynamic", "mass": 2},
             "script": {"source": "function Script.Start(self) self.object:Set('body.mass', 7) end"}},
            {"id": 2, "name": "Axle", "type": "joint", "joint": {"type": "hinge", "a": 1, "motor": true, "motor_spin": 30},
             "script": {"source": "function Script.Start(self) self.object:Set('joint.motor_spin', 90) end"}},
            {"id": 3, "name": "Sign", "shape": {"type": "box"},
             "script": {"source": "function Script.Start(self) self.object:Set('position', Vector3.up) end"}})lua");
        user.enterTime("1");
        user.awaitPhysics();
        select(user, {"/Axle"});
        QVERIFY(user.numberBox(attr::jointMotorSpin).text().startsWith("30"));
        QCOMPARE(user.row(attr::jointMotorSpin).source(), Source::Authored);
        QCOMPARE(noteOf(user.row(attr::jointMotorSpin)), "now  90 °/s, by a script");
        QCOMPARE(noteOf(user.row(attr::jointMotorTorque)), "");
        select(user, {"/Wheel"});
        QCOMPARE(user.row(attr::bodyMass).source(), Source::Authored);
        QCOMPARE(noteOf(user.row(attr::bodyMass)), "now  7 kg, by a script");
        QCOMPARE(user.row(attr::position).source(), Source::Simulated);
        select(user, {"/Sign"});
        QCOMPARE(user.row(attr::position).source(), Source::Default);
        QCOMPARE(noteOf(user.row(attr::position)), "now  0, 1, 0");
    }

    void aHalfTypedNumberNeverReachesAnotherNodeOrInterruptsAnUndo() {
        const Driver user(floorNode + R"(, {"id": 1, "name": "A", "shape": {"type": "box"}})");
        select(user, {"/A"});
        user.click(user.numberBox(attr::position));
        user.type("5");
        select(user, {"/Floor"});
        user.press("Return");
        QCOMPARE(user.undoSteps(), 0);

        select(user, {"/A"});
        user.window().commands().action("physics.make_dynamic")->trigger();
        user.click(user.numberBox(attr::bodyMass));
        user.type("5");
        QUndoStack& history = user.window().document().history();
        history.undo(); // Its row goes, and takes the focus with it.
        QVERIFY(history.index() == 0 && history.redoText() == "Make Dynamic");
    }

    void aPathThatHasGoneCannotBeSelected() {
        const Driver user(twoWorldNodes);
        select(user, {"/Earth/Ball"});
        QMenu& paths = *user.find<QToolButton>("paths").menu();
        paths.popup({});
        const std::array moon{pathIn(user.scene(), "/Moon")};
        user.window().document().apply("Delete", unlinkHere(user.scene(), moon));
        user.chooseInOpenMenu("/Moon/Ball");
        QCOMPARE(user.selected(), QStringList());
    }
};

ORRERY_SUITE(InspectorTest)

} // namespace orrery::test

#include "inspector_test.moc"
