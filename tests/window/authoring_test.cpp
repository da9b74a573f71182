#include "editor/animation/dope_sheet.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/timeline/timeline_panel.h"

namespace orrery::test {
namespace {

constexpr GizmoHandle xArrow{GizmoHandle::Kind::Axis, 0};
constexpr GizmoHandle yArrow{GizmoHandle::Kind::Axis, 1};

/// Two crates wide and three high.
void buildWall(const Driver& user) {
    user.choose({"Add", "Box"});
    user.rename("Crate");
    user.press("B");
    user.press("Ctrl+D");
    user.dragHandle(xArrow, {1, 0, 0}, Qt::ControlModifier);
    user.clickRow("/Crate", Qt::ControlModifier);
    for (int layer = 1; layer < 3; ++layer) {
        user.press("Ctrl+D");
        user.dragHandle(yArrow, {0, 1, 0}, Qt::ControlModifier);
    }
    user.clickRow("/Crate");
    user.clickRow("/" + user.childrenOf("/").back().toStdString(), Qt::ShiftModifier);
    user.press("Ctrl+G");
    user.rename("Wall");
}

/// It passes through the wall's middle layer at 2 s.
void keyRam(const Driver& user) {
    user.clickRow("/Floor");
    user.choose({"Add", "Sphere"});
    user.rename("Ram");
    user.choose({"Physics", "Make Kinematic"});
    user.enterNumber(attr::position, 0, "0.5");
    user.enterNumber(attr::position, 1, "1.5");
    user.enterNumber(attr::position, 2, "-6");
    user.click(user.find<QWidget>("key", &user.row(attr::position)));
    user.enterTime("3");
    user.enterNumber(attr::position, 2, "3");
}

void shareBetweenTwoWorlds(const Driver& user) {
    user.choose({"Add", "Physics Root"});
    user.rename("Earth");
    user.choose({"Add", "Physics Root"});
    user.rename("Moon");
    user.enterNumber(attr::position, 0, "25");
    user.enterNumber(attr::gravity, 1, "-1.62");
    for (const std::string name : {"/Floor", "/Ram", "/Wall"}) {
        user.dragRowOnto(name, "/Earth", Qt::ControlModifier);
        user.dragRowOnto("/Earth" + name, "/Moon", Qt::ControlModifier);
    }
}

double heightOfWall(const Driver& user, const std::string& world) {
    double height = -infinity;
    for (const QString& crate : user.childrenOf(world + "/Wall"))
        height = std::max(height, user.position(world + "/Wall/" + crate.toStdString()).y + 0.5);
    return height;
}

std::string hashAtTheEnd(const Driver& user, std::string_view world) {
    user.enterTime("10");
    user.awaitPhysics();
    return user.workspace().moment()->hashOf(must(user.workspace().playback()->findWorld(world))).hex();
}

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT
private slots:
    void aWallIsBuiltKnockedOverSavedAndReopened() {
        const Driver user;
        user.choose({"Add", "Floor"});
        buildWall(user);
        QCOMPARE(user.childrenOf("/"), (QStringList{"Floor", "Wall"}));
        QCOMPARE(user.childrenOf("/Wall").size(), 6);
        keyRam(user);
        shareBetweenTwoWorlds(user);
        QCOMPARE(user.childrenOf("/"), (QStringList{"Earth", "Moon"}));
        QCOMPARE(idIn(user.scene(), "/Earth/Wall"), idIn(user.scene(), "/Moon/Wall"));

        user.scrubTo(1.5);
        VERIFY_NEAR(heightOfWall(user, "/Earth"), 3, 0.03);
        VERIFY_NEAR(heightOfWall(user, "/Moon"), 3, 0.03);
        user.scrubTo(8);
        QVERIFY(heightOfWall(user, "/Earth") < 2.5);
        QVERIFY(heightOfWall(user, "/Moon") < 2.5);
        const std::string withTheLateKey = hashAtTheEnd(user, "/Earth");

        user.enterTime("1.5");
        user.clickRow("/Earth/Ram");
        auto& sheet = *user.window().findChild<DopeSheet*>();
        const QPointF key = sheet.positionOf({idIn(user.scene(), "/Earth/Ram"), &attr::position, 3});
        user.drag(sheet, key.toPoint(), QPointF(user.window().timeline().axis().xOf(1), key.y()).toPoint());
        VERIFY_NEAR(user.node("/Moon/Ram").track(attr::position)->keys.back().time, 1, 0.03);
        QCOMPARE(user.time(), 1.5);
        QVERIFY(std::abs(heightOfWall(user, "/Earth") - 3) > 0.1);
        const std::string earth = hashAtTheEnd(user, "/Earth");
        const std::string moon = hashAtTheEnd(user, "/Moon");
        QVERIFY(earth != withTheLateKey);
        QVERIFY(earth != moon);

        QVERIFY(user.window().isWindowModified());
        user.press("Ctrl+S");
        user.enterFileName(user.folder().path("wall"));
        QVERIFY(!user.window().isWindowModified());

        const Driver nextDay; // It has none of the first window's recordings.
        nextDay.press("Ctrl+O");
        nextDay.enterFileName(user.folder().path("wall.orrery"));
        QCOMPARE(writeScene(nextDay.scene()), writeScene(user.scene()));
        QCOMPARE(hashAtTheEnd(nextDay, "/Earth"), earth);
        QCOMPARE(hashAtTheEnd(nextDay, "/Moon"), moon);
    }
};

ORRERY_SUITE(AuthoringTest)

} // namespace orrery::test

#include "authoring_test.moc"
