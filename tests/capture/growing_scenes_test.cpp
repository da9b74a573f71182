#include "engine/authoring/create.h"
#include "engine/authoring/structure.h"
#include "engine/capture/following.h"
#include "engine/capture/growth.h"
#include "engine/capture/stand_ins.h"
#include "engine/footage/footage_reader.h"
#include "engine/io/overrides.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/script/authoring/session.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {

class GrowingScenesTest : public QObject {
    Q_OBJECT

    static constexpr auto sinker = "/Capture/World/Ball";
    static constexpr auto latecomer = "/Capture/World/Late";

    /// Its third body comes after half a second.
    static WrittenCapture withLateBody() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(30);
        capture.body({3, "Late", 2});
        capture.step(0, {{3, {4, 1, 0}}});
        capture.sink(30);
        return capture;
    }

    static Scene followed(const Scene& scene, const QString& file) {
        FileAccess access({file});
        const CaptureNews news =
            followCaptures(scene, std::array{idIn(scene, "/Capture")}, access, std::chrono::hours(1));
        if (!news.failures.empty())
            qFatal("%s", news.failures.begin()->second.message.c_str());
        return news.scene;
    }

    static Scene recordedAgain(const Scene& scene, const QString& file, const WrittenCapture& capture) {
        QFile::remove(file);
        return followed(scene, capture.saveTo(file));
    }

    static double topIn(const Scene& scene, double time, double x = 0) {
        Played played(scene);
        return must(runQuery(played.at(time), {.origin = {x, 50, 0}}, noIndex)).hits.at(0).point.y;
    }

    static bool isDrawn(const Scene& scene, std::string_view path) {
        return scene.materialOf(scene.node(idIn(scene, path))).get(attr::opacity) > 0;
    }

    QString writeSail() const { return folder_.write("sail.obj", "v -3 2 -3\nv 3 2 -3\nv 0 2 3\nf 1 3 2\n"); }
    Scene withSail(const Scene& scene, std::string_view body) const {
        return must(addStandIn(scene, std::array{pathIn(scene, body)}, must(openScene(writeSail())).scene)).scene;
    }

    ScratchFolder folder_;

private slots:
    void whatWasRecordedCannotBeSet_data() {
        QTest::addColumn<QString>("assignment");
        QTest::addColumn<bool>("isFree");
        for (const char* refused :
             {"/World/Ball:position=1,2,3", "/World/Ball:shape.radius=2", "/World/Ball:body.mass=7",
              "/World/Ball:collider.trigger=true", "/World/Ball:despawn=1", "/World/Ball:capture.id=1",
              "/World:gravity=0,0,0", "/World:scale=2,2,2", ":spawn=1"})
            QTest::newRow(refused) << refused << false;
        for (const char* free : {"/World/Ball:color=1,0,0", "/World/Ball:visible=false", "/World/Ball:name=Hero",
                                 "/World:position=1,0,0", ":rotation=0,90,0"})
            QTest::newRow(free) << free << true;
    }
    void whatWasRecordedCannotBeSet() {
        QFETCH(const QString, assignment);
        QFETCH(const bool, isFree);
        const Scene scene = CaptureOnDisk(withLateBody()).loaded.scene;
        const auto edited = applyOverride(scene, "/Capture" + assignment.toStdString());
        if (isFree)
            must(checkKeepsRecorded(scene, must(edited)));
        else
            VERIFY_FAILS(edited, "Fork Here");
    }

    void recordedNodesCanBeDeletedButNotMovedOrCopied() {
        auto capture = withLateBody();
        capture.body({.id = 4, .name = "Arm", .shape = 2, .group = {"Robot"}});
        capture.step(0, {{4, {9, 1, 0}}});
        capture.joint({.name = "Pin", .a = 2});
        capture.sink(1);
        const Scene scene = CaptureOnDisk(capture).loaded.scene;
        const std::array body{pathIn(scene, sinker)};
        const auto check = [&](const Result<Edited>& edited) { return checkKeepsRecorded(scene, must(edited).scene); };
        must(check(unlinkHere(scene, body)));
        must(check(unlinkHere(scene, body, OwnJoints::Stay)));
        must(check(duplicate(scene, std::array{pathIn(scene, "/Capture")})));
        must(check(addNode(scene, Node("Feeler", NodeType::Probe), body.front())));
        VERIFY_FAILS(check(duplicate(scene, body)), "copied");
        VERIFY_FAILS(check(reparent(scene, body, {})), "is recorded");
        VERIFY_FAILS(check(addNode(scene, Node("Kick", NodeType::Push), body.front())), "pushed");
        const Scene moved = must(setAttribute(scene, idIn(scene, "/Capture/World/Robot"), attr::position, Vec3(1)));
        VERIFY_FAILS(checkKeepsRecorded(scene, moved), "its position cannot be changed");
    }

    void aShapeThatTheUserAddsIsNoPartOfTheCollider() {
        const CaptureOnDisk opened(withLateBody());
        Node hat = newShape(ShapeType::Box);
        hat.set(attr::position, Vec3(0, 3, 0));
        const Scene scene = must(addNode(opened.loaded.scene, hat, pathIn(opened.loaded.scene, sinker))).scene;
        VERIFY_NEAR(topIn(scene, 1), 4.5, 1e-6);
    }

    void luaMeetsTheSameRuleAndCanAddAStandIn() {
        const CaptureOnDisk opened(withLateBody());
        writeSail();
        const auto run = [&](const std::string& lines) {
            return ScriptSession({}).run({.source = "local ball = GameObject.Find('/Capture/World/Ball') " + lines,
                                          .scene = opened.loaded.scene,
                                          .folder = folder_.path("").toStdString()});
        };
        for (const char* line :
             {"ball:Set('body.mass', 3)", "ball:Key('position', 1, Vector3.up)", "ball:Duplicate()"}) {
            const auto failure = run(line).failure;
            QVERIFY2(failure && failure->describe().find("Fork Here") != std::string::npos, line);
        }
        QVERIFY(!isDrawn(run("Scene.StandIn(ball, 'sail.obj')").scene, sinker));
        const auto undone = run("Scene.StandIn(ball, 'sail.obj') Scene.StandIn(ball)");
        QVERIFY(!undone.failure && isDrawn(undone.scene, sinker));
        QCOMPARE(undone.scene.nodes().size(), opened.loaded.scene.nodes().size());
        QCOMPARE(undone.scene.materials().size(), 0U);
    }

    void theTimelineEndsWithTheCaptureAndUndoTakesNoneOfItBack() {
        auto capture = withLateBody();
        const CaptureOnDisk opened(capture);
        const Scene first = opened.loaded.scene;
        capture.sink(60);
        const Scene longer = followed(first, capture.saveTo(opened.path));
        QCOMPARE(longer.settings().get(attr::duration), 2.0);
        QCOMPARE(grownSince(first, longer), std::optional(1.0));
        QVERIFY(!grownSince(longer, with(longer, "/Capture:visible=false")));

        capture.body({4, "Later", 2});
        capture.step(0, {{4, {8, 1, 0}}});
        capture.sink(60);
        const Scene longest = followed(longer, capture.saveTo(opened.path));
        const Scene undone = withFootageOf(first, longest);
        QCOMPARE(undone.settings().get(attr::duration), 3.0);
        VERIFY_NEAR(topIn(undone, 3, 8), 1.5, 1e-6);
        const Scene shorter = recordedAgain(longest, opened.path, withLateBody());
        QCOMPARE(shorter.settings().get(attr::duration), 1.0);
        QVERIFY(!grownSince(longest, shorter));
    }

    void nodesWaitForFootageThatIsStillBeingRead() {
        const CaptureOnDisk opened(withLateBody());
        const Scene& whole = opened.loaded.scene;
        const Scene saved = must(unlinkHere(whole, std::array{pathIn(whole, latecomer)})).scene;
        const auto reader = must(FootageReader::open(opened.path.toStdString()));
        QVERIFY(reader->advance(1500) < 1);
        Warnings warnings;
        const Scene partial = must(withFootage(saved, idIn(saved, "/Capture"), reader->footage(), warnings));
        QCOMPARE(partial.settings().get(attr::duration), 1.0);
        QCOMPARE(followed(partial, opened.path).nodes().size(), saved.nodes().size());
    }

    void aStandInIsOnlyDrawnAndLastsThroughAnotherShape() {
        auto capture = withLateBody();
        const CaptureOnDisk opened(capture);
        const Scene dressed = withSail(opened.loaded.scene, sinker);
        must(checkKeepsRecorded(opened.loaded.scene, dressed));
        QVERIFY(!isDrawn(dressed, sinker) && isDrawn(dressed, "/Capture/World/Ball/sail"));
        VERIFY_NEAR(topIn(dressed, 1), 4.5, 1e-6);

        capture.body({2, "Ball", capture.box(Vec3(2))});
        capture.sink(60);
        const Scene grown = followed(dressed, capture.saveTo(opened.path));
        QVERIFY(!isDrawn(grown, "/Capture/World/Ball/Box") && isDrawn(grown, "/Capture/World/Ball/sail"));
        VERIFY_NEAR(topIn(grown, 2), 4, 1e-6);
    }

    void aBodyThatAnotherRecordingLacksKeepsItsStandInAndStaysAway() {
        const CaptureOnDisk opened(withLateBody());
        const Scene without = recordedAgain(withSail(opened.loaded.scene, latecomer), opened.path, [] {
            auto capture = WrittenCapture::ballOverFloor();
            capture.body({3, "Other", capture.box(Vec3(2))});
            capture.step(0, {{3, {-4, 1, 0}}});
            capture.step(1, {{3, {-4, 2, 0}}});
            return capture;
        }());
        VERIFY_NEAR(topIn(without, 1, 4), 0, 1e-6);
        VERIFY_NEAR(topIn(without, 1, -4), 3, 1e-6);

        const Scene back = recordedAgain(without, opened.path, withLateBody());
        VERIFY_NEAR(topIn(back, 1, 4), 1.5, 1e-6);
        QVERIFY(!isDrawn(back, latecomer) && isDrawn(back, "/Capture/World/Late/sail"));
    }
};

ORRERY_SUITE(GrowingScenesTest)

} // namespace orrery::test

#include "growing_scenes_test.moc"
