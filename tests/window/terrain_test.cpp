#include "engine/geometry/voxels/voxels.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/terrain.h"
#include "engine/scene/terrain.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace orrery::test {
namespace {

/// Its top is at height 0, and the default view looks at it.
const std::string slab = R"({"id": 1, "name": "Ground", "type": "terrain",
    "terrain": {"voxel_size": 0.25, "fill": [[-24, -8, -24, 24, 0, 24]]}})";

std::vector<Dab> dabsOf(const Driver& user) {
    return terrainOf(user.node("/Ground")).dabs();
}

bool isSolid(const Driver& user, const Cell& cell) {
    return Voxels::of(terrainOf(user.node("/Ground")))->isSolid(cell);
}

bool canSculpt(const Driver& user) {
    return user.window().commands().action("tool.sculpt")->isEnabled();
}

} // namespace

class TerrainWindowTest : public QObject {
    Q_OBJECT
private slots:
    void theToolComesAndGoesWithTerrain() {
        const Driver user(floorNode);
        QVERIFY(!canSculpt(user));
        const ViewportTool* move = user.viewport().tool();
        user.choose({"Add", "Terrain", "Hills"});
        QCOMPARE(user.selected(), QStringList{"/Terrain"});
        user.press("T");
        const QWidget& radius = user.find<QSlider>("Brush radius");
        user.click(user.viewport(), user.viewport().rect().center());
        QCOMPARE(terrainOf(user.node("/Terrain")).dabs().size(), 1U);

        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QVERIFY(!canSculpt(user) && !radius.isVisible());
        QCOMPARE(user.viewport().tool(), move);
        user.choose({"Add", "Terrain", "Flat Slab"});
        QCOMPARE(Voxels::of(terrainOf(user.node("/Terrain")))->bounds().max.y, 0.0);
    }

    void aDragIsOneStepThatStaysOnTheSurfaceItBeganOn() {
        const Driver user(slab);
        user.press("T");
        const QPoint left = user.pixelOf({-3.1, 0, 0.1});
        const QPoint right = user.pixelOf({3.1, 0, 0.1});
        user.hold(user.viewport(), left, right);
        QVERIFY(isSolid(user, {0, 3, 0}));
        user.press("Esc");
        user.release(user.viewport(), right);
        QVERIFY(dabsOf(user).empty());
        QCOMPARE(user.undoSteps(), 0);

        user.drag(user.viewport(), left, right);
        QCOMPARE(user.undoSteps(), 1);
        for (int x = -12; x <= 12; ++x)
            QVERIFY(isSolid(user, {x, 3, 0}) && !isSolid(user, {x, 5, 0}));
        user.clickAt({0.1, 1.25, 0.1});
        QVERIFY(isSolid(user, {0, 7, 0}));

        user.choose({"Tools", "Sculpting", "Clear Sculpting"});
        QVERIFY(dabsOf(user).empty());
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QVERIFY(isSolid(user, {0, 3, 0}) && !isSolid(user, {0, 7, 0}));
    }

    void keysAndControlsSetTheBrush() {
        const Driver user(slab);
        user.press("T");
        user.press("-");
        user.press("-");
        user.press("-");
        user.press("=");
        QCOMPARE(user.find<QLabel>("Brush size").text(), "Radius 2");
        user.clickAt({-2.125, 0, 0.125}, Qt::ControlModifier);
        user.click(user.find<QWidget>("Remove voxels"));
        user.find<QSlider>("Brush radius").setValue(0);
        user.clickAt({0.125, 0, 0.125});
        user.clickAt({2.125, 0, 0.125}, Qt::ShiftModifier);
        user.press("Shift+T");
        user.clickAt({1.125, 0, 2.125});
        const std::vector<Dab> expected{
            {{-9, -1, 0}, 2, false}, {{0, -1, 0}, 0, false}, {{8, 0, 0}, 0, true}, {{4, 0, 8}, 0, true}};
        QCOMPARE(dabsOf(user), expected);
    }

    void itFollowsATransformedTerrainAndRespectsALock() {
        const Driver user(slab + R"(, {"id": 2, "name": "Tilt", "children": [1], "position": [1, 0.5, -1],
            "rotation": [20, 70, 10], "scale": [-1.5, 2, 0.8]})");
        const Vec3 spot = user.placement("/Tilt/Ground").apply(0.25 * Vec3(3.5, 0, -5.5));
        user.press("T");
        user.clickAt(spot);
        QCOMPARE(terrainOf(user.node("/Tilt/Ground")).dabs(), (std::vector<Dab>{{{3, 0, -6}, 4, true}}));
        QCOMPARE(user.selected(), QStringList{"/Tilt/Ground"});

        user.clickRow("/Tilt");
        user.press("L");
        user.clickAt(spot);
        VERIFY_MENTIONS(user.notice("edit"), "is locked");
        user.clickRow("/Tilt/Ground");
        user.choose({"Tools", "Sculpting", "Clear Sculpting"});
        const auto clearInInspector = [&] {
            user.click(*user.row(attr::terrainStrokes).findChild<Field*>()->findChild<QToolButton*>());
        };
        clearInInspector();
        QCOMPARE(terrainOf(user.node("/Tilt/Ground")).dabs().size(), 1U);
        user.press("Ctrl+Z");
        user.clickRow("/Tilt/Ground");
        clearInInspector();
        QVERIFY(terrainOf(user.node("/Tilt/Ground")).dabs().empty());
    }

    void aBoxRoundSomethingOnTerrainLeavesTheTerrainOut() {
        const Driver user(slab + R"(, {"id": 2, "name": "Crate", "position": [2, 0.5, -2], "shape": {"type": "box"}})");
        const QPoint crate = user.pixelOf(user.position("/Crate"));
        user.press("Q");
        user.drag(user.viewport(), crate + QPoint(-30, -60), crate + QPoint(190, 120));
        QCOMPARE(user.selected(), QStringList{"/Crate"});
        user.clickAt({-2, 0, 2});
        QCOMPARE(user.selected(), QStringList{"/Ground"});
        user.choose({"Edit", "Material", "New Material"});
        QVERIFY(user.node("/Ground").get(attr::material) != noMaterial);
    }
};

ORRERY_SUITE(TerrainWindowTest)

} // namespace orrery::test

#include "terrain_test.moc"
