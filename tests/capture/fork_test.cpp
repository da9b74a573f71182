#include "engine/capture/fork/fork.h"
#include "engine/io/files/files.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/scene_builder.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"

#include <QFile>

#include <numbers>

namespace orrery::test {

class ForkTest : public QObject {
    Q_OBJECT

    static constexpr double tick = 1.0 / 60;
    static constexpr std::string_view ball = "/Fork/World/Ball";

    struct Forked : Fork, Played {
        Forked(const Playback& capture, double at) : Fork(must(forkOf(capture, at))), Played(scene) {}
        Forked(const WrittenCapture& capture, double at) : Forked(OpenedCapture(capture).playback(), at) {}

        const Node& node(std::string_view path) const { return scene.node(idIn(scene, path)); }
        std::size_t bodyCount() const { return playback().worlds[1].bodies.size(); }
    };

    /// The ball falls freely from a height of 5 m.
    static WrittenCapture::State falling(int step) {
        const double time = step * tick;
        return {2, {0, 5 - 5 * time * time, 0}, {0, -10 * time, 0}};
    }

    static WrittenCapture fall(int steps) {
        auto capture = WrittenCapture::ballOverFloor();
        for (int step = 1; step <= steps; ++step)
            capture.step(tick, {falling(step)});
        return capture;
    }

    static WrittenCapture withoutGravity() {
        WrittenCapture capture;
        capture.world({.gravity = Vec3(0)});
        return capture;
    }

private slots:
    void itGoesOnFromTheProgramsState() {
        Forked fork(fall(50), 0.25);
        QVERIFY(fork.omissions.empty() && fork.playback().warnings.empty());
        QCOMPARE(fork.node(ball).get(attr::bodyMass), 2.0);
        QCOMPARE(fork.node("/Fork/World").get(attr::rootPhysicsHz), 60.0);
        QCOMPARE(fork.scene.settings().get(attr::duration), 5.0);
        VERIFY_NEAR(fork.velocity(ball, 0), Vec3(0, -2.5, 0), 1e-6);
        VERIFY_NEAR(fork.position(ball, 0.5), falling(45).position, 1e-5);
        VERIFY_NEAR(fork.position(ball, 4).y, 0.5, 0.002);
    }

    void timeZeroIsTheMomentEvenBetweenSteps() {
        OpenedCapture opened(fall(50));
        Forked fork(opened.playback(), 0.41);
        VERIFY_NEAR(fork.position(ball, 0), opened.position("/Capture/World/Ball", 0.41), 1e-12);
        VERIFY_NEAR(fork.velocity(ball, 0).y, -4.1, 1e-5);
        QCOMPARE(fork.node("/Fork").get(attr::ghostStart), 0.41);
    }

    void aTimeAfterTheEndIsTheEnd() {
        const Forked fork(fall(30), 9);
        QCOMPARE(fork.time, 0.5);
        VERIFY_MENTIONS(fork.omissions, "the capture ends at 0.5 s");
        VERIFY_FAILS(forkOf(fork.playback(), 0), "there is no capture to fork");
    }

    void itOpensAndRunsWithoutItsCapture() {
        const OpenedCapture opened(fall(30));
        Forked fork(opened.playback(), 0.25);
        const QString path = opened.folder.filePath("fork.orrery");
        must(saveScene(fork.scene, path));
        VERIFY_MENTIONS(must(readFile(path)).toStdString(), "\"run.mcap\"");
        QVERIFY(QFile::remove(opened.path));
        const LoadedScene loaded = must(openScene(path));
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(Played(loaded.scene).hash("/Fork/World", 2), fork.hash("/Fork/World", 2));
    }

    void whatTheProgramMovesKeepsItsMotion() {
        auto capture = withoutGravity();
        capture.body({1, "Lift", capture.box(Vec3(1)), 2});
        capture.body({2, "Door", 1, 0});
        const auto lift = [](int step) { return Vec3(std::min(step, 90) * tick, 0, step < 120 ? 0 : 50); };
        const auto door = [](int step) { return rotationAbout({0, 1, 0}, step * step / 100.0); };
        for (int step = 0; step <= 600; ++step)
            capture.step(step == 0 ? 0 : tick, {{1, lift(step)}, {2, {0, 9, 0}, Vec3f(0), door(std::min(step, 120))}});
        Forked fork(capture, 1);
        QCOMPARE(fork.scene.settings().get(attr::duration), 9.0);
        for (const int step : {60, 75, 100, 119, 120, 500}) {
            VERIFY_NEAR(fork.position("/Fork/World/Lift", (step - 60) / 60.0), lift(step), 1e-4);
            VERIFY_NEAR(fork.rotation("/Fork/World/Door", (step - 60) / 60.0), door(std::min(step, 120)), 1e-4);
        }
        VERIFY_NEAR(fork.position("/Fork/World/Lift", 59.5 / 60).z, 0, 1e-9); // It jumps, and sweeps nothing aside.
        QCOMPARE(fork.node("/Fork/World/Lift").track(attr::position)->keys.size(), 5U);
        QCOMPARE(fork.node("/Fork/World/Door").get(attr::bodyType), BodyType::Kinematic);
    }

    void bodiesComeAndGoAndGravityChanges() {
        auto capture = withoutGravity();
        for (const auto& [id, name] : {std::pair(1U, "Early"), {2U, "Leaving"}})
            capture.body({id, name, capture.sphere(0.5)});
        capture.step(0, {{1, {9, 0, 0}}, {2, {-9, 0, 0}}});
        for (int step = 1; step <= 120; ++step) {
            if (step == 10 || step == 70)
                capture.removeBody(step == 10 ? 1 : 2);
            if (step == 91)
                capture.world({.gravity = {0, -2, 0}});
            if (step == 60)
                capture.body({3, "Shot", 1});
            capture.step(tick, step == 60 ? std::vector<WrittenCapture::State>{{3, {0, 1, 0}, {0, 0, 3}}}
                                          : std::vector<WrittenCapture::State>());
        }
        Forked fork(capture, 0.5);
        QCOMPARE(fork.bodyCount(), 2U);
        QCOMPARE(fork.node("/Fork/World/Leaving").get(attr::despawn), 40 / 60.0);
        QCOMPARE(fork.node("/Fork/World/Shot").get(attr::spawn), 0.5);
        VERIFY_NEAR(fork.position("/Fork/World/Shot", 2), Vec3(0, 0, 4.5), 1e-6);
    }

    void aCarriedBodyIsLetGo() {
        auto capture = withoutGravity();
        capture.body({.id = 1, .name = "Ball", .shape = capture.sphere(0.5), .type = 2, .mass = 0});
        for (int step = 0; step <= 60; ++step) {
            capture.step(step == 0 ? 0 : tick, {{1, {2 * step * tick, 0, 0}, {2, 0, 0}}});
            if (step == 30)
                capture.body({.id = 1, .name = "Ball", .shape = 1, .mass = 3});
        }
        Forked fork(capture, 0.25);
        QVERIFY(fork.omissions.empty() && fork.playback().warnings.empty());
        QCOMPARE(fork.node(ball).get(attr::bodyMass), 3.0);
        VERIFY_NEAR(fork.position(ball, 2.75).x, 6, 1e-3);
    }

    void aBodyTunnelsIfTheProgramsWould() {
        for (const WrittenCapture::Byte flags : {WrittenCapture::Byte{0}, WrittenCapture::Byte{2}}) {
            auto capture = withoutGravity();
            capture.body({1, "Wall", capture.box({0.01, 9, 9}), 0});
            capture.body({2, "Ball", capture.sphere(0.05), 1, flags});
            capture.step(0, {{1, Vec3(0)}, {2, {-2.5, 0, 0}, {60, 0, 0}}});
            capture.step(tick, {});
            QCOMPARE(Forked(capture, 0).position(ball, 0.5).x > 0, flags == 0);
        }
    }

    void jointsFollowTheirRecordedTargets() {
        constexpr double turn = 2 * std::numbers::pi;
        auto capture = withoutGravity();
        capture.body({1, "Arm", capture.box(Vec3(1))});
        capture.body({.id = 2, .name = "Link", .mass = 0});
        capture.joint({1, "Axle", 1, 0, 2, {}, {}, infinity, {{5, 0, 20, 2, 0, 1e4}}});
        capture.joint({2, "Weld", 2, 1, 0});
        capture.step(0, {{1}, {2}}, {}, {{1, turn, 0, 0, static_cast<float>(turn)}});
        for (int step = 1; step <= 120; ++step)
            capture.step(tick, {}, {},
                         {{1, turn, 0, 0, static_cast<float>(turn + std::clamp(step - 31, 0, 60) * tick)}});
        Forked fork(capture, 0.25);
        QVERIFY(fork.omissions.empty());
        capture.step(tick, {}, {}, {{1, 20.1}});
        VERIFY_MENTIONS(Forked(capture, 121 * tick).omissions, "snap back: Axle");
        QCOMPARE(fork.node("/Fork/World/Axle").track(attr::jointTargetAngle)->keys.size(), 4U);
        QCOMPARE(fork.node("/Fork/World/Link").get(attr::bodyMass), 1e-5);
        for (const auto& [time, angle] : {std::pair(0.2, 0.0), {0.75, 0.5}, {3.0, 1.0}})
            VERIFY_NEAR(fork.rotation("/Fork/World/Arm", time), rotationAbout({0, 0, 1}, glm::degrees(angle)), 0.01);
    }

    void whatIsLeftOutIsSaid() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.world({.missing = {"2 soft bodies"}});
        capture.body({3, "Lost", 2});
        capture.body({4, "Blob", capture.shape(0, Fields(std::string("metaball"), Vec3(-1), Vec3(1))), 0});
        capture.body({5, "Leaper", 2});
        capture.body({6, "Geared", 2});
        capture.joint({1, "Gear", 6, 0, 7});
        capture.step(0, {{3, {5, 5, 0}}, {4, {9, 0, 0}}, {5, {0, 5, 5}}, {6, {0, 5, -5}}});
        capture.step(tick, {falling(1), {3, Vec3(std::nan(""))}});
        for (int step = 2; step <= 40; ++step) {
            auto state = falling(step);
            state.velocity.x = step > 31 ? 1 : 0;
            capture.step(tick, {state, {5, {step > 13 ? 7 : 0, 5, 5}}});
        }
        capture.body({.id = 2, .name = "Ball", .shape = 2, .mass = 7});
        capture.step(tick / 2, {});
        const Forked fork(capture, tick);
        for (const char* words :
             {"left out: 2 soft bodies", "not finite are left out: Lost", "Blob (metaball)",
              "Orrery lacks are left out: Gear", "teleports bodies, and the fork does not: Leaper after 0.217 s",
              "velocities, and the fork does not: Ball after 0.5 s", "filters are left out: Ball after 0.65 s",
              "for 8.333 to 16.67 ms"})
            VERIFY_MENTIONS(fork.omissions, words);
        QCOMPARE(fork.omissions.size(), 8U);
        QCOMPARE(fork.bodyCount(), 5U);
    }

    void aPushAlongTheFloorIsToldFromFriction() {
        for (const double friction : {0.0, 1.0}) {
            auto capture = WrittenCapture::ballOverFloor();
            capture.body({.id = 2, .name = "Ball", .shape = 2, .mass = 2, .friction = friction});
            for (int step = 0; step <= 20; ++step)
                capture.step(step == 0 ? 0 : tick, {{2, {0, 0.5, 0}, {2 - 3 * step * tick, 0, 0}}},
                             {{.a = 2, .b = 1, .impulse = 20.0F / 60}});
            QCOMPARE(Forked(capture, 0).omissions.size(), friction == 0 ? 1U : 0U);
        }
    }

    void theUsersWorkStays() {
        const OpenedCapture opened(fall(50));
        SceneBuilder draft(with(opened.loaded.scene, "/Capture/World/Ball:color=1,0,0"));
        const NodeId id = idIn(opened.loaded.scene, "/Capture/World/Ball");
        Node model("Model");
        model.set(attr::shapeType, toValue(ShapeType::Box));
        model.set(attr::shapeSize, Vec3(3));
        draft.add(model, id);
        draft.add(Node("Feeler", NodeType::Probe), id);
        Node camera("Eye", NodeType::Camera);
        camera.editTrack(attr::position).keys = {{0, Vec3(0)}, {2, Vec3(2, 0, 0)}};
        draft.add(camera);
        Forked fork(Played(must(draft.freeze())).playback(), 0.5);
        QCOMPARE(idIn(fork.scene, ball), id);
        QCOMPARE(fork.node(ball).get(attr::color), Vec3(1, 0, 0));
        QCOMPARE(fork.node("/Fork/World/Ball/Feeler").type, NodeType::Probe);
        VERIFY_NEAR(fork.position("/Fork/World/Ball/Model", 4).y, 0.5, 0.002);
        VERIFY_NEAR(fork.position("/Eye", 1).x, 1.5, 1e-9);
    }

    void itCanBeCancelled() {
        std::stop_source stop;
        stop.request_stop();
        VERIFY_FAILS(forkOf(OpenedCapture(fall(5)).playback(), 0, {stop.get_token()}), "cancelled");
    }
};

ORRERY_SUITE(ForkTest)

} // namespace orrery::test

#include "fork_test.moc"
