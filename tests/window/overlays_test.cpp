#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/overlays/difference_strip.h"
#include "viewer/overlays/physics_overlays.h"
#include "viewer/timeline/timeline_panel.h"

#include <QComboBox>
#include <QMenuBar>

namespace orrery::test {
namespace {

/// `/Ball` lands after 0.71 s.
const std::string ballAndCrate = floorNode + R"(,
    {"id": 1, "name": "Ball", "position": [-2, 3, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
    {"id": 2, "name": "Crate", "position": [1, 0.5, 0], "shape": {"type": "box"}, "collider": {"layer": 3},
     "body": {"type": "dynamic", "mass": 12}})";

/// Without the grid and shadows, which take most of the time of a picture drawn in software.
struct Watcher : Driver {
    explicit Watcher(const std::string& nodes) : Driver(nodes) {
        viewport().overlays() = {.grid = false, .shadows = false};
    }
};

QImage look(const Driver& user) {
    user.awaitPhysics();
    user.viewport().redraw(); // Every picture is then drawn as in motion, so that two can be compared.
    return user.viewport().grab().toImage();
}

/// It handles no events first, so it hears nothing new from a worker.
std::string legendOf(const Driver& user) {
    user.viewport().grab();
    return user.window().findChild<PhysicsOverlays*>()->legend().lines().join('|').toStdString();
}

bool differNear(const Driver& user, const QImage& before, const QImage& after, const Vec3& point) {
    const QRect around(user.pixelOf(point) - QPoint(3, 3), QSize(7, 7));
    return before.copy(around) != after.copy(around);
}

void toggle(const Driver& user, const QString& overlay) {
    for (const auto& [menu, action] : entriesOf(*user.window().menuBar()))
        if (menu.contains("Overlays") && action->iconText() == overlay)
            return action->trigger();
    QFAIL(qPrintable("no overlay is named " + overlay));
}

/// Whether switching an overlay changes the picture at one point and leaves it at another.
bool marks(const Driver& user, const QString& overlay, const Vec3& changed, const Vec3& unchanged) {
    const QImage before = look(user);
    toggle(user, overlay);
    const QImage after = look(user);
    toggle(user, overlay);
    return differNear(user, before, after, changed) && !differNear(user, before, after, unchanged);
}

std::vector<Vec3> ghostsOf(const Driver& user) {
    user.awaitPhysics();
    std::vector<Vec3> places;
    for (const Figure& figure : user.viewport().picture().figures)
        places.push_back(figure.meshPlacement.pose.position);
    return places;
}

void edit(const Driver& user, std::string_view assignment) {
    must(user.workspace().stage().await(4));
    user.window().document().apply("Edit", with(user.scene(), assignment));
}

DifferenceStrip& stripOf(const Driver& user) {
    return *user.window().findChild<DifferenceStrip*>();
}

} // namespace

class OverlaysTest : public QObject {
    Q_OBJECT

private slots:
    void eachOverlayOfABodyMarksItsPlace() {
        const Watcher user(ballAndCrate + R"(, {"id": 3, "name": "Walker", "position": [-4, 1, 1],
            "shape": {"type": "capsule", "height": 2}, "body": {"type": "character"}})");
        user.enterTime("0.5");
        const Vec3 ball = user.position("/Ball");
        const Vec3 crate = user.position("/Crate");
        QCOMPARE(legendOf(user), std::string());
        QVERIFY(marks(user, "Bounds", ball + 0.5, ball + Vec3(0, 1.2, 0)));
        QVERIFY(marks(user, "Velocities", ball - Vec3(0, 1, 0), crate));
        QVERIFY(marks(user, "Trails", ball + Vec3(0, 0.9, 0), ball - Vec3(0, 1, 0)));
        QVERIFY(marks(user, "Centres of Mass", crate, crate + Vec3(0, 0.4, 0)));
        QVERIFY(marks(user, "Grounded Characters", {-4, 0, 1}, {1, 0, 0}));
        user.choose({"View", "Overlays", "Velocities"});
        VERIFY_MENTIONS(legendOf(user), "Velocity of 5 m/s");
    }

    void anInertiaBoxHasTheSizeThatTheInertiaGives() {
        // 12 kg in a box of 3 by 1 by 1 m.
        const Watcher user(floorNode +
                           R"(, {"id": 1, "name": "Crate", "position": [0, 0.5, 0], "shape": {"type": "box"},
            "body": {"type": "dynamic", "mass": 12, "inertia": [2, 10, 10, 0, 0, 0]}})");
        QVERIFY(marks(user, "Inertia Boxes", {1.5, 1, 0.5}, {2, 1, 0.5}));
        QVERIFY(marks(user, "Inertia Boxes", {0, 0.5, 0}, {0, 2, 0}));
        toggle(user, "Inertia Boxes");
        QCOMPARE(legendOf(user), std::string("Box of the same mass and inertia"));
        edit(user, "/Crate:body.inertia=[1,1,9,0,0,0]");
        user.awaitPhysics();
        VERIFY_MENTIONS(legendOf(user), "Impossible inertia");
    }

    void contactsFollowThePlayheadAndTheRoot() {
        const Watcher user(ballAndCrate + R"(, {"id": 3, "name": "Raised", "type": "physics_root",
            "position": [0, 1, 0], "children": [900, 1, 2]})");
        const Vec3 underBall(-2, 1, 0);
        user.enterTime("2");
        const QImage plain = look(user);
        toggle(user, "Contacts");
        QCOMPARE(legendOf(user), std::string("Finding contacts…"));
        // Four corners share the crate's weight for a step: about 12 kg × 9.81 m/s² / 120 Hz / 4 each.
        QTRY_VERIFY(legendOf(user).starts_with("Contact normal|Impulse of 0.5 N·s"));
        QVERIFY(differNear(user, plain, look(user), underBall));

        user.workspace().playhead().seek(2.1);
        VERIFY_MENTIONS(legendOf(user), "Contacts lag behind the playhead");
        user.workspace().playhead().seek(0.3);
        QCOMPARE(legendOf(user), std::string("Finding contacts…"));
        QTRY_COMPARE(legendOf(user), std::string("Contact normal|Impulse of 0.5 N·s"));
        const QImage falling = look(user);
        toggle(user, "Contacts");
        QVERIFY(!differNear(user, falling, look(user), underBall));
        QVERIFY(differNear(user, falling, look(user), {1.5, 1, 0.5}));
    }

    void aHiddenTriggerIsLitWhileSomethingIsInside() {
        const Watcher user(ballAndCrate + R"(, {"id": 3, "name": "Zone", "position": [-2, 1.8, 0], "visible": false,
            "shape": {"type": "box", "size": [2, 0.4, 2]}, "body": {"type": "static"}, "collider": {"trigger": true}})");
        QVERIFY(marks(user, "Triggers", {-1.2, 1.8, 0.8}, {1, 0.5, 0}));
        const auto opacityAt = [&](std::string_view time) {
            user.enterTime(time);
            user.awaitPhysics();
            return user.viewport().picture().figures.at(0).fill.a;
        };
        const float empty = opacityAt("0.1");
        QCOMPARE(opacityAt("2"), empty);
        QVERIFY(opacityAt("0.5") > 2 * empty);
        QCOMPARE(opacityAt("0.1"), empty);

        const QImage calm = look(user);
        edit(user, "/Zone:trigger.wind=[0,0,4]");
        QVERIFY(differNear(user, calm, look(user), {-2, 1.8, 0.3}));
    }

    void overlaysShowWhatScriptsDid() {
        const Watcher user(R"json(
            {"id": 1, "name": "Lift", "shape": {"type": "box"}, "body": {"type": "kinematic"}, "script": {"source":
             "function Script.Update(self) self.object:SetPosition(Vector3.new(0, 4 * Time.time, 0)) end"}},
            {"id": 2, "name": "Zone", "position": [-3, 1, 0], "visible": false, "shape": {"type": "box"},
             "body": {"type": "static"}, "script": {"source":
             "function Script.Update(self) self.object:Collider():SetTrigger(Time.time > 0.2) end"}})json");
        user.enterTime("0.1");
        user.awaitPhysics();
        QVERIFY(user.viewport().picture().figures.empty());
        user.enterTime("0.25");
        QVERIFY(marks(user, "Triggers", {-3, 1, 0}, {0, 1, 0}));
        QVERIFY(marks(user, "Velocities", {0, 1.7, 0}, {0, 0.2, 0}));
    }

    void aJointLinksItsBodyAndTurnsRedWhenItBreaks() {
        const Watcher user(ballAndCrate + R"(, {"id": 3, "name": "Pivot", "type": "joint", "position": [0, 3, 0],
            "joint": {"type": "hinge", "a": 1, "break_force": 15}})");
        const auto colorOfAnchorAt = [&](std::string_view time) {
            user.enterTime(time);
            return look(user).pixelColor(user.pixelOf({0, 3, 0}));
        };
        QVERIFY(marks(user, "Joints", {-1, 3, 0}, {1, 3, 0}));
        const QColor broken = colorOfAnchorAt("2");
        QVERIFY(broken.red() > broken.green() + 60);
        const QColor holding = colorOfAnchorAt("0.1");
        QVERIFY(holding.green() > 180 && holding.green() > holding.blue() + 60);
    }

    void coloursComeWithALegend() {
        const Watcher user(ballAndCrate +
                           R"(, {"id": 3, "name": "Prop", "position": [3, 1, 0], "shape": {"type": "box"}})");
        const auto colorAt = [&](const Vec3& point) { return look(user).pixelColor(user.pixelOf(point)); };
        edit(user, "/:layer_names=[\"\", \"\", \"\", \"Cargo\"]");
        user.enterTime("0.7");
        const Vec3 ball = user.position("/Ball");
        const Vec3 crate(1, 0.5, 0.5);
        user.choose({"View", "Overlays", "Colour", "By World"});
        QCOMPARE(legendOf(user), std::string("default|No body"));
        QVERIFY(std::abs(colorAt(ball).hue() - colorAt(crate).hue()) < 15);
        toggle(user, "By Layer");
        QCOMPARE(legendOf(user), std::string("Layer 0|Layer 3 (Cargo)|No body"));
        QVERIFY(std::abs(colorAt(ball).hue() - colorAt(crate).hue()) > 30);
        toggle(user, "By Speed");
        VERIFY_MENTIONS(legendOf(user), "3 m/s");
        QVERIFY(colorAt(ball).red() > colorAt(ball).blue() && colorAt(crate).red() < colorAt(crate).blue());
        toggle(user, "By Sleep");
        QVERIFY(colorAt(ball).red() > colorAt(ball).blue());
        user.enterTime("4");
        user.awaitPhysics();
        QCOMPARE(legendOf(user), std::string("Asleep|Static|No body"));
        toggle(user, "By Material");
        QCOMPARE(legendOf(user), std::string());
    }

    void whatIsLeftOutIsSaid() {
        const Watcher user(pileNodes(230));
        user.awaitPhysics();
        toggle(user, "Centres of Mass");
        VERIFY_MENTIONS(legendOf(user), "Centres of mass: the nearest 200 of 230");
    }

    void theGhostIsTheRunBeforeTheLastPhysicalEdit() {
        const Watcher user(ballAndCrate);
        const Vec3 first(-2, 0.5, 0);
        const Vec3 second(-2, 0.5, 2);
        user.enterTime("3");
        edit(user, "/Ball:position=[-2,3,2]");
        const QImage plain = look(user);
        QVERIFY(ghostsOf(user).empty() && !stripOf(user).isVisible());
        user.press("Shift+D");
        QCOMPARE(ghostsOf(user).size(), 1U);
        VERIFY_NEAR(ghostsOf(user)[0], first, 0.01);
        QVERIFY(differNear(user, plain, look(user), first + Vec3(0, 0.3, 0)));
        QCOMPARE(legendOf(user), std::string("Before the edit"));

        edit(user, "/Ball:color=[1,0,0]");
        VERIFY_NEAR(ghostsOf(user).at(0), first, 0.01);
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        VERIFY_NEAR(ghostsOf(user).at(0), second, 0.01);
        user.press("Ctrl+Shift+Z");
        VERIFY_NEAR(ghostsOf(user).at(0), first, 0.01);

        Document& document = user.window().document();
        for (const bool isKept : {false, true}) {
            document.beginGesture("Move");
            for (const char* preview : {"/Ball:position=[-3,3,2]", "/Ball:position=[-4,3,2]"}) {
                document.preview(with(document.gestureStart(), preview));
                VERIFY_NEAR(ghostsOf(user).at(0), second, 0.01);
            }
            isKept ? document.endGesture() : document.cancelGesture();
            VERIFY_NEAR(ghostsOf(user).at(0), isKept ? second : first, 0.01);
        }

        user.choose({"View", "Overlays", "Hold This Run as the Baseline"});
        QVERIFY(ghostsOf(user).empty());
        edit(user, "/Ball:position=[-2,3,-2]");
        edit(user, "/Ball:position=[-2,3,-3]");
        VERIFY_NEAR(ghostsOf(user).at(0), Vec3(-4, 0.5, 2), 0.01);

        document.replace(with(user.scene(), "/Ball:position=[0,3,3]"));
        QVERIFY(ghostsOf(user).empty());
        QVERIFY(MainWindow().commands().action("overlay.compare_edits")->isChecked());
    }

    void aClickOnTheTimelineGoesToTheFirstDifference() {
        const Watcher user(ballAndCrate);
        user.press("Shift+D");
        edit(user, "/Ball:shape.radius=1");
        QTRY_VERIFY(stripOf(user).summary().startsWith("/Ball differs first"));
        user.click(stripOf(user));
        VERIFY_NEAR(user.time(), std::sqrt(2 * 2 / 9.81), 0.02);
    }

    void aGhostThatIsNotRecordedIsSaidToBeMissing() {
        const Watcher user(ballAndCrate);
        user.press("Shift+D");
        edit(user, "/Ball:position=[-2,3,2]");
        edit(user, "/:duration=8");
        user.enterTime("6");
        QVERIFY(ghostsOf(user).empty());
        QCOMPARE(legendOf(user), std::string("No ghost: default is recorded only to 4.00 s"));
    }

    void oneWorldIsAGhostInAnother() {
        const Watcher user(twoWorldNodes);
        user.enterTime("1");
        toggle(user, "Overlay Two Worlds");
        QCOMPARE(ghostsOf(user).size(), 1U);
        VERIFY_NEAR(ghostsOf(user)[0], user.position("/Moon/Ball") - Vec3(200, 0, 0), 1e-9);
        QCOMPARE(legendOf(user), std::string("/Moon in /Earth"));
        QTRY_VERIFY(stripOf(user).summary().startsWith("/Earth/Ball differs first"));

        QTest::keyClick(&user.find<QComboBox>("first world"), Qt::Key_Down);
        VERIFY_NEAR(ghostsOf(user).at(0), user.position("/Earth/Ball") + Vec3(200, 0, 0), 1e-9);
        user.workspace().setShownWorld(must(user.workspace().playback()->findWorld("/Earth")));
        QVERIFY(ghostsOf(user).empty());

        user.clickRow("/Moon");
        user.press("Delete");
        QVERIFY(!stripOf(user).isVisible());
    }
};

ORRERY_SUITE(OverlaysTest)

} // namespace orrery::test

#include "overlays_test.moc"
