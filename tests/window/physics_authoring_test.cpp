#include "editor/animation/dope_sheet.h"
#include "editor/physics/layer_grid.h"
#include "editor/physics/push_tool.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/probe.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/layer_settings.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/layer_widgets.h"
#include "viewer/timeline/timeline_panel.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>

namespace orrery::test {
namespace {

const std::string ballOnShelf = floorNode + R"(,
    {"id": 1, "name": "Shelf", "position": [0, 1.5, 0], "shape": {"type": "box", "size": [2, 0.2, 2]},
     "body": {"type": "static"}},
    {"id": 2, "name": "Ball", "position": [0, 2.1, 0], "shape": {"type": "sphere"},
     "body": {"type": "dynamic", "mass": 5}})";

template <class Control>
Control& controlOf(const Driver& user, const AttributeInfo& attribute) {
    return *user.row(attribute).findChild<Field*>()->findChild<Control*>();
}

/// By the keyboard, since a list that has just opened ignores a click.
void pick(const Driver& user, const AttributeInfo& attribute, const QString& entry) {
    user.chooseInBox(controlOf<QComboBox>(user, attribute), entry);
}

QString noteOn(const Driver& user, const AttributeInfo& attribute) {
    return user.find<QLabel>("simulated", &user.row(attribute)).text();
}

} // namespace

class PhysicsAuthoringTest : public QObject {
    Q_OBJECT

private slots:
    void aNamedLayerPassesThroughAnother() {
        const Driver user(ballOnShelf);
        user.click(*user.window()
                        .inspector()
                        .row(Inspector::Subject::Settings, attr::ignoredLayerPairs)
                        .findChild<Field*>()
                        ->findChild<QToolButton*>());
        auto& grid = *user.window().findChild<LayerGrid*>();
        QTRY_VERIFY(grid.isVisible());
        QWidget& boxes = *grid.viewport();
        for (int layer = 1; const char* name : {"Shelves", "Ghosts"}) {
            user.click(boxes, grid.nameOf(layer++).center());
            user.enter(name);
        }
        user.click(boxes, grid.nameOf(0).center());
        user.enter("ghosts");
        VERIFY_MENTIONS(user.notice("edit"), "Layer 2 is already called");
        user.click(boxes, grid.nameOf(0).center());
        user.type("Ground");
        user.press("Esc");
        QCOMPARE(user.undoSteps(), 2);

        user.showPanel("Inspector");
        user.clickRow("/Shelf");
        pick(user, attr::colliderLayer, "1 (Shelves)");
        user.clickRow("/Ball");
        pick(user, attr::colliderLayer, "2 (Ghosts)");
        user.enterTime("2");
        user.showPanel("Layers");
        user.click(boxes, grid.boxOf(2, 1).center());
        QCOMPARE(user.find<QLabel>("caption").text(), "Shelves and Ghosts pass through each other.");
        QCOMPARE(user.undoSteps(), 5);
        VERIFY_NEAR(user.position("/Ball").y, 0.5, 0.01);
        user.press("Ctrl+Z");
        VERIFY_NEAR(user.position("/Ball").y, 2.1, 0.01);

        QCOMPARE(grid.layers(), std::vector({0, 1, 2}));
        user.click(user.find<QCheckBox>("all layers"));
        QCOMPARE(grid.layers().size(), 32U);
    }

    void theLayerMatrixWorksFromTheKeyboard() {
        const Driver user(ballOnShelf);
        const auto press = [&](std::initializer_list<const char*> keys) {
            for (const char* key : keys)
                user.press(key);
        };
        press({"Shift+L", "Down", "Down", "Return"});
        user.enter("Ghosts");
        QCOMPARE(layerName(user.scene().settings(), 1), "Ghosts");
        press({"Up", "Right", "Return"});
        QVERIFY(layerMatrixOf(user.scene().settings()).ignores(0, 1));
        press({"Right", "Right", "Down"});
        QCOMPARE(user.find<QLabel>("caption").text(), "Bodies on Ghosts collide.");
        QCOMPARE(user.undoSteps(), 2);
        QCOMPARE(user.time(), 0.0);
        press({"Esc", "Right"});
        QVERIFY(user.time() > 0);
    }

    void aDraggedPushIsStoredAndReplays() {
        const Driver user(R"(
            {"id": 1, "name": "Near", "type": "physics_root", "gravity": [0, 0, 0], "rotation": [0, 90, 0], "children": [3]},
            {"id": 2, "name": "Far", "type": "physics_root", "gravity": [0, 0, 0], "position": [0, 0, -9], "children": [3]},
            {"id": 3, "name": "Ball", "position": [0, 1, 0], "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "density": 1000}})");
        const std::string before = writeScene(user.scene());
        const PushTool& tool = *user.window().findChild<PushTool*>();
        user.enterTime("1");
        user.awaitPhysics();
        user.press("U");
        const QPoint from = user.pixelOf({0, 1, 0});
        const QPoint to = from + QPoint(90, -30);
        user.hold(user.viewport(), from, to);
        user.press("Esc");
        user.release(user.viewport(), to);
        user.click(user.viewport(), from);
        QCOMPARE(user.undoSteps(), 0);
        user.drag(user.viewport(), from + QPoint(0, 150), to);
        VERIFY_MENTIONS(user.notice("edit"), "on a dynamic body");

        user.hold(user.viewport(), from, to);
        const Vec3 shown = tool.velocity().value_or(Vec3(0));
        QVERIFY(length(shown) > 1);
        user.release(user.viewport(), to);
        QCOMPARE(user.undoSteps(), 1);
        QCOMPARE(user.selected(), QStringList{"/Near/Ball/Push"});
        QCOMPARE(controlOf<QComboBox>(user, attr::onlyPath).currentText(), "/Near/Ball");
        VERIFY_NEAR(length(user.node("/Near/Ball/Push").get(attr::position)), 0.5, 0.01);
        user.enterTime("2");
        VERIFY_NEAR(user.position("/Near/Ball"), Vec3(0, 1, 0) + shown, 0.01);
        VERIFY_NEAR(user.position("/Far/Ball"), Vec3(0, 1, -9), 1e-9);

        auto& sheet = *user.window().findChild<DopeSheet*>();
        const auto markAt = [&](double time) {
            return sheet.positionOf({idIn(user.scene(), "/Near/Ball/Push"), nullptr, time}).toPoint();
        };
        user.drag(sheet, markAt(1), markAt(1.5));
        VERIFY_NEAR(user.position("/Near/Ball"), Vec3(0, 1, 0) + shown / 2.0, 0.01);
        pick(user, attr::onlyPath, "every path");
        VERIFY_NEAR(distance(user.position("/Far/Ball"), Vec3(0, 1, -9)), length(shown) / 2, 0.01);
        for (int step = 0; step < 3; ++step)
            user.press("Ctrl+Z");
        QCOMPARE(writeScene(user.scene()), before);
    }

    void aPushKeepsToItsPathThroughTheHierarchy() {
        const Driver user(R"({"id": 1, "name": "Left", "children": [4]}, {"id": 2, "name": "Right", "children": [4]},
            {"id": 3, "name": "Spare"},
            {"id": 4, "name": "Ball", "shape": {"type": "sphere"}, "body": {"type": "dynamic"}, "children": [5]},
            {"id": 5, "name": "Push", "type": "push", "only_path": [2]})");
        user.dragRowOnto("/Right/Ball", "/Spare");
        user.clickRow("/Left/Ball/Push");
        QCOMPARE(controlOf<QComboBox>(user, attr::onlyPath).currentText(), "/Spare/Ball");
        user.clickRow("/Spare/Ball");
        user.choose({"Edit", "Make Unique"});
        QCOMPARE(user.childrenOf("/Spare/Ball"), QStringList{"Push"});
        QVERIFY(user.childrenOf("/Left/Ball").empty());
    }

    void aPushInAFlatWorldStaysInItsPlane() {
        const Driver user(R"({"id": 1, "name": "Flat", "type": "physics_root_2d", "gravity": [0, 0], "children": [2]},
            {"id": 2, "name": "Box", "shape": {"type": "box"}, "body": {"type": "dynamic", "dimensions": 2}})");
        user.press("U");
        user.drag(user.viewport(), user.pixelOf({0, 0, 0.5}), user.pixelOf({1, 0.5, 0.5}));
        QCOMPARE(user.node("/Flat/Box/Push").get(attr::pushImpulse).z, 0.0);
        user.enterTime("1");
        VERIFY_NEAR(user.position("/Flat/Box"), Vec3(4, 2, 0), 0.25);
    }

    void aJointIsAddedPickedAndPointedAtAnotherBody() {
        const Driver user(ballOnShelf + R"(,
            {"id": 3, "name": "Lamp", "position": [3, 2, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}})");
        user.choose({"Add", "Joint", "Hinge"});
        VERIFY_MENTIONS(user.notice("edit"), "Select two bodies");
        user.clickRow("/Lamp");
        user.choose({"Physics", "Join", "Point Joint"});
        user.enterTime("2");
        VERIFY_NEAR(user.position("/Lamp").y, 2, 0.01);
        user.clickRow("/Floor");
        user.press("Q");
        user.clickAt({3, 2.5, 0});
        QCOMPARE(user.selected(), QStringList{"/Point joint"});

        user.enterNumber(attr::jointBreakForce, 0, "5");
        VERIFY_NEAR(user.position("/Lamp").y, 0.5, 0.01);
        user.enterNumber(attr::jointBreakForce, 0, "never");
        VERIFY_NEAR(user.position("/Lamp").y, 2, 0.01);

        auto& heldTo = controlOf<QPushButton>(user, attr::jointB);
        QCOMPARE(heldTo.text(), "the world");
        user.click(heldTo);
        user.enter("shel");
        QCOMPARE(user.node("/Point joint").get(attr::jointB), idIn(user.scene(), "/Shelf"));
        QCOMPARE(heldTo.text(), "Shelf");
        QCOMPARE(user.undoSteps(), 4);
    }

    void theBodyPickerListsFewOfThousands() {
        const Driver user(pileNodes(2000) + R"(, {"id": 9000, "name": "Joint", "type": "joint"})", {.threads = 0});
        user.clickRow("/Joint");
        user.click(controlOf<QPushButton>(user, attr::jointA));
        QCOMPARE(QApplication::activePopupWidget()->findChild<QListWidget*>()->count(), 101);
        const Node& last = user.scene().node(user.node("/Pile").children.back());
        const NodeId wanted = last.id;
        user.enter(std::string(last.name));
        QCOMPARE(user.node("/Joint").get(attr::jointA), wanted);
    }

    void masksBackendsAndTerrainHaveTheirOwnFields() {
        const Driver user(ballOnShelf + R"(, {"id": 3, "name": "Probe", "type": "probe"},
            {"id": 4, "name": "Flat", "type": "physics_root_2d"},
            {"id": 5, "name": "Land", "type": "terrain", "terrain": {"strokes": [[9, 0, 0, 1, 1]]}})");
        user.clickRow("/Probe");
        auto& mask = controlOf<LayerMaskButton>(user, attr::probeMask);
        QCOMPARE(mask.text(), "All layers");
        QTimer::singleShot(0, &mask, [&] {
            user.release(mask, mask.rect().center());
            user.chooseInOpenMenu("Layer 0");
            QCOMPARE(mask.text(), "All but Layer 0");
            user.chooseInOpenMenu("None");
            user.chooseInOpenMenu("Layer 0");
            user.press("Esc");
        });
        mask.showMenu();
        QCOMPARE(user.node("/Probe").get(attr::probeMask), 1);

        user.clickRow("/Flat");
        QCOMPARE(controlOf<QComboBox>(user, attr::backend).findText("bullet"), -1);
        pick(user, attr::backend, "box2d");
        QCOMPARE(user.node("/Flat").get(attr::backend), "box2d");

        user.clickRow("/Land");
        auto& boxes = controlOf<QLineEdit>(user, attr::terrainFill);
        user.click(boxes);
        user.enter("0, 0, 0, 4, 1");
        VERIFY_MENTIONS(user.find<QLabel>("refusal", &user.row(attr::terrainFill)).text().toStdString(),
                        "6 whole numbers");
        user.click(boxes);
        user.press("Ctrl+A");
        user.enter("0,0,0,4,1,4");
        QCOMPARE(boxes.text(), "[0, 0, 0, 4, 1, 4]");
        QCOMPARE(controlOf<QLabel>(user, attr::terrainStrokes).text(), "1 stroke");
        user.click(controlOf<QToolButton>(user, attr::terrainStrokes));
        QVERIFY(user.node("/Land").get(attr::terrainStrokes).empty());
    }

    void aCharacterIsSteeredByKeys() {
        const Driver user(floorNode);
        user.choose({"Add", "Character"});
        user.click(user.find<QWidget>("key", &user.row(attr::bodyVelocity)));
        user.enterTime("2");
        user.enterNumber(attr::bodyVelocity, 0, "3");
        VERIFY_NEAR(user.position("/Character"), Vec3(4, 0.75, 0), 0.05);
        QTRY_COMPARE(noteOn(user, attr::bodyType), "now  on the ground");
        user.press("I");
        VERIFY_MENTIONS(user.notice("edit"), "make it kinematic");
    }

    void aCarriedBodyIsReleasedIntoAZone() {
        const Driver user(R"({"id": 1, "name": "Crate", "shape": {"type": "box", "size": [0.5, 0.5, 0.5]},
            "tracks": {"position": [{"time": 0, "value": [-0.5, 1, 0]}, {"time": 1, "value": [0, 1, 0]}]}})");
        user.choose({"Add", "Trigger", "Gravity Zone"});
        user.press("Q");
        user.enterTime("1");
        user.clickRow("/Crate");
        user.choose({"Physics", "Release Here"});
        user.enterNumber(attr::bodyDensity, 0, "800");
        user.enterTime("1.5");
        VERIFY_NEAR(user.position("/Crate"), Vec3(0.25, 1 + 3 * 0.25 / 2, 0), 0.02);
        QTRY_COMPARE(noteOn(user, attr::bodyMass), "100 kg from its density");
        user.clickAt({-1.2, 2.5, 1.5});
        QCOMPARE(user.selected(), QStringList{"/Gravity zone"});
        user.clickAt(user.position("/Crate"));
        QCOMPARE(user.selected(), QStringList{"/Crate"});

        pick(user, attr::bodyType, "kinematic");
        QCOMPARE(user.node("/Crate").track(attr::bodyType)->keys.size(), 3U);
        user.click(user.find<QWidget>("key", &user.row(attr::bodyType)));
        QCOMPARE(user.node("/Crate").track(attr::bodyType)->keys.size(), 2U);
    }

    void theExampleShowsWhatItsNamesSay() {
        const Driver user;
        user.open(":/examples/triggers_and_layers.orrery");
        QVERIFY(user.workspace().playback()->warnings.empty());
        user.enterTime("6");
        QVERIFY(user.position("/Layers/Ball that the net catches").y > 1.5);
        QVERIFY(user.position("/Layers/Ghost that falls through").y < 0.5);
        QVERIFY(user.position("/Wind/Light box").x > user.position("/Wind/Heavy box").x + 1);
        QVERIFY(user.position("/Gravity/Floater 1").y > 2);
        QVERIFY(user.position("/Throw/Tower/Crate 4").y < 1);
        QVERIFY(user.position("/Gate/Pushed ball").x > user.position("/Gate/Frame").x + 1);
    }
};

ORRERY_SUITE(PhysicsAuthoringTest)

} // namespace orrery::test

#include "physics_authoring_test.moc"
