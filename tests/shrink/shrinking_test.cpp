#include "engine/analysis/problems.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/shrink/checks.h"
#include "engine/shrink/first_edit.h"
#include "engine/shrink/scene_size.h"
#include "engine/shrink/shrink.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/billiards.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

using namespace shrinking;

Scene billiards(int pairs = 6, const std::string& more = {}) {
    return sceneOf(billiardNodes(pairs) + more, billiardSections);
}

Check testOf(const std::string& source, const std::string& folder = {}) {
    return checkOfScript({.source = source, .chunk = "test.lua", .folder = folder});
}

std::string at(double time, std::string_view body) {
    return fmt::format("Timeline.Materialized({}, function() {} end)", time, body);
}

Scene shrunk(const Scene& scene, const std::string& source) {
    return must(shrink(scene, testOf(source), {})).scene;
}

/// Those without a body are in brackets.
std::string pathsOf(const Scene& scene) {
    const Occurrences all(scene);
    std::vector<std::string> paths;
    for (std::size_t index = 0; index < all.size(); ++index)
        paths.push_back(fmt::format(fmt::runtime(all[index].node->hasBody() ? "{}" : "({})"),
                                    formatPath(scene, all.pathOf(index))));
    std::ranges::sort(paths);
    return fmt::to_string(fmt::join(paths, " "));
}

std::string crate(int id, std::string_view name, const Vec3& place, std::string_view body = "",
                  std::string_view more = "") {
    return fmt::format(R"(, {{"id": {}, "name": "{}", "position": [{}, {}, {}], "shape": {{"type": "box"}},
        "body": {{"type": "dynamic"{}}}{}}})",
                       id, name, place.x, place.y, place.z, body, more);
}

const std::string tableAndBall = R"(
    {"id": 1, "name": "Table", "position": [0, -0.5, 0], "shape": {"type": "box", "size": [4, 1, 20]}, "body": {"type": "static"}},
    {"id": 2, "name": "Wall", "position": [0, 0, 30], "shape": {"type": "box"}, "body": {"type": "static"}},
    {"id": 3, "name": "Ball", "position": [1, 0.5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}})" +
                                 crate(4, "Idle", {0, 0.5, 5});
const std::string nudgeTest = at(2, R"(assert(GameObject.Find("/C"):Position().x < 4.5, "C moved"))");
const std::string fallTest = at(3, R"(assert(GameObject.Find("/Ball"):Position().y > -1, "it fell"))");

} // namespace

class ShrinkingTest : public QObject {
    Q_OBJECT

private slots:
    void threeBodiesAreFoundByTheirContacts() {
        const Check test = testOf(escapeTest);
        std::atomic<int> largeTrials = 0;
        const Check counted{[&](const Scene& scene, const Terms& terms) {
            largeTrials += scene.nodes().size() > 3 ? 1 : 0;
            return test.run(scene, terms);
        }};
        const Shrunk result = must(shrink(billiards(100), counted, {}));
        QCOMPARE(pathsOf(result.scene), "/A /B /C");
        QCOMPARE(largeTrials.load(), 1);
        QCOMPARE(result.message, "test.lua:1: C escaped");
        QCOMPARE(result.scene.settings().get(attr::duration), 2.0);
        QCOMPARE(result.scene.materials().size(), 1U);
        QVERIFY(result.isFinished);
    }

    void numbersInAMessageMayChangeAndNamesMayNot() {
        QCOMPARE(gistOf("/Box[12] is 15 cm in, at -1.5e-3"), gistOf("/Box is 1.2 m in, at nan"));
        QVERIFY(gistOf("Box12 fell") != gistOf("Box13 fell"));
        QVERIFY(gistOf("Box.001 fell") != gistOf("Box.002 fell"));
        const std::string test = at(2, R"(local x = GameObject.Find("/C"):Position().x
            assert(x < 9.5, "escaped to " .. x .. " among " .. #Scene.Roots()))");
        QCOMPARE(pathsOf(shrunk(billiards(), test)), "/A /B /C");
    }

    void aBodyThatIsGoneIsNoFailure() {
        const std::string test =
            at(2, R"(local c = GameObject.Find("/C") assert(c and c:Position().x < 9.5, "escaped"))");
        QCOMPARE(pathsOf(shrunk(billiards(), test)), "/A /B /C");
    }

    void whatAMissedRayPassedOverStays() {
        const Scene scene = with(sceneOf(tableAndBall), "/Table:collider.layer=3");
        QCOMPARE(pathsOf(shrunk(scene, "assert(Physics.Raycast(Vector3.new(0, 2, -5), Vector3.down, 1), 'no ground')")),
                 "/Table");
    }

    void aFloorIsNotTakenFromUnderWhatIsKnockedOffIt() {
        const Scene scene =
            sceneOf(tableAndBall + crate(5, "Ram", {-1, 0.5, 0}, R"(, "mass": 20, "velocity": [8, 0, 0])"));
        QCOMPARE(pathsOf(shrunk(scene, fallTest)), "/Ball /Ram /Table");
        const std::string survey = at(3, R"(local fallen = 0
            for _, root in ipairs(Scene.Roots()) do
                if root:Position().y < -1 and root:Name() == "Ball" then fallen = fallen + 1 end
            end
            assert(fallen == 0, fallen .. " fell"))");
        QCOMPARE(pathsOf(shrunk(scene, survey)), "/Ball /Ram /Table");
    }

    void norFromUnderWhatRollsOffOrFallsThrough() {
        QCOMPARE(pathsOf(shrunk(with(sceneOf(tableAndBall), "/Ball:body.velocity=3,0,0"), fallTest)), "/Ball /Table");
        const Scene ghostly =
            with(with(sceneOf(tableAndBall), "/Ball:collider.layer=3"), "/:ignored_layer_pairs=[[0,3]]");
        QCOMPARE(pathsOf(shrunk(ghostly, fallTest)), "/Ball /Table");
    }

    void aControllerThatOvershootsIsNotReplacedByAFall() {
        const Scene scene = sceneOf(floorNode + crate(1, "Drone", {0, 5, 0}, "", R"lua(, "script": {"source":
            "function Script.Update(self) self.object:RigidBody():AddForce(Vector3.up * 12) end"})lua"));
        const Scene small = shrunk(scene, at(2, R"(assert(math.abs(GameObject.Find("/Drone"):Position().y - 5) < 1))"));
        QCOMPARE(SceneSize::of(small).text(), "1 body, 1 script and 2 s");
    }

    void aCauseWithoutAContactIsFoundAndTheRestGoes() {
        const std::string more = R"lua(,
            {"id": 4, "name": "Gust", "shape": {"type": "box"}, "position": [0, 9, 0], "body": {"type": "dynamic"},
             "script": {"source": "function Script.Update() GameObject.Find('/A'):RigidBody():SetVelocity(Vector3.right * 4) end"}},
            {"id": 5, "name": "Chatter", "script": {"source": "function Script.Update() print(1) end"}},
            {"id": 6, "name": "Pin", "type": "joint", "position": [0, 0, 5], "joint": {"type": "point", "a": 1000}},
            {"id": 7, "name": "Lamp", "type": "light",
             "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [0, 1, 0]}]}})lua";
        const Scene small = shrunk(with(billiards(6, more), "/A:body.velocity=0,0,0"), nudgeTest);
        QCOMPARE(pathsOf(small), "(/Gust) /A /C");
        QCOMPARE(SceneSize::of(small).text(), "2 bodies, 1 script and 2 s");
    }

    /// With its third key alone, the bat would start inside the ball and push it out.
    void onlyTheKeysThatMatterStay() {
        const Scene scene = sceneOf(billiardBall(3, "C", 4, 0) + R"(,
            {"id": 4, "name": "Bat", "shape": {"type": "box"}, "body": {"type": "kinematic"}, "tracks": {
             "color": [{"time": 0, "value": [1, 0, 0]}, {"time": 1, "value": [0, 1, 0]}],
             "position": [{"time": 0, "value": [0, 0, 0]}, {"time": 0.5, "value": [1.9, 0, 0]},
                          {"time": 1, "value": [3.8, 0, 0]}, {"time": 2.5, "value": [4, 9, 0]}]}})",
                                    billiardSections);
        QCOMPARE(SceneSize::of(shrunk(scene, nudgeTest)).text(), "2 bodies, 2 keys and 2 s");
    }

    void earlierNamesakesStayAsEmptyNodes() {
        const std::string test = at(2, R"(assert(GameObject.Find("/Red[3]"):Position().x < 3, "escaped"))");
        const Scene small = shrunk(billiards(), test);
        QCOMPARE(pathsOf(small), "(/Red) (/Red[2]) /Cue /Red[3]");
        QCOMPARE(idIn(small, "/Red[3]"), NodeId{1005});
    }

    void oneOccurrenceOfASharedNodeStays() {
        const std::string test = at(2, R"(assert(GameObject.Find("/Moon/Ball"):Position().y < 1, "too slow"))");
        QCOMPARE(pathsOf(shrunk(sceneOf(twoWorldNodes), test)), "(/Moon) /Moon/Ball");
    }

    void theResultDoesNotDependOnTheThreads() {
        const Check test = testOf(at(2, R"(local escaped = 0
            for _, root in ipairs(Scene.Roots()) do
                if root:Name() == "Red" and root:Position().x > 3 then escaped = escaped + 1 end
            end
            assert(escaped < 2, escaped .. " escaped"))"));
        const Scene small = must(shrink(billiards(12), test, {.threads = 1})).scene;
        QCOMPARE(pathsOf(small), "/Cue /Cue[2] /Red /Red[2]");
        QCOMPARE(writeScene(must(shrink(billiards(12), test, {.threads = 5})).scene), writeScene(small));
    }

    void aProblemKeepsItsBodiesAndGetsATest() {
        const Scene scene = billiards(6, ',' + billiardBall(4, "In \\\"it\\\"", 4.5, 0));
        Played played(scene);
        const Problem problem = findProblems(played.at(3).playback, 3).listed.at(0);
        QCOMPARE(problem.kind, ProblemKind::Overlap);
        const Scene small = must(shrink(scene, checkOfProblem(problem), {})).scene;
        QCOMPARE(SceneSize::of(small).text(), "2 bodies and 0.1 s");

        const Check test = testOf(scriptOfProblem(problem, small));
        const Terms terms{{}, [] { return false; }};
        VERIFY_MENTIONS(must(test.run(small, terms)).value_or(Symptom()).message, "starts 50 cm inside");
        QVERIFY(!must(test.run(with(small, "/C:position=0,0,0"), terms)));
    }

    void cancellingGivesTheSmallestSoFar() {
        const Check test = testOf(escapeTest);
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](double /*fraction*/, std::string_view activity) {
                                    if (activity.starts_with("3 bodies"))
                                        stop.request_stop();
                                }};
        const Shrunk result = must(shrink(billiards(), test, {}, progress));
        QVERIFY(!result.isFinished);
        QCOMPARE(SceneSize::of(result.scene).text(), "3 bodies and 3 s");
        VERIFY_FAILS(shrink(billiards(), test, {}, progress), "cancelled");
    }

    void aTestLeavesNoTrace() {
        const ScratchFolder folder;
        folder.write("kept.txt", "kept");
        const std::string test = fmt::format(R"(local folder = "{}"
            assert(io.open(folder .. "kept.txt"):read("a") == "kept")
            assert(io.open(folder .. "log.txt", "a")):write("tried"):close()
            io.output(folder .. "out.txt") io.write("tried")
            os.remove(folder .. "kept.txt") os.rename(folder .. "kept.txt", folder .. "moved.txt")
            Scene.Export("copy.orrery") Physics.ExportCsv("bodies.csv") Physics.ExportJointCsv("joints.csv")
            GameObject.Find("/C"):Set("opacity", 0.5) {})",
                                             folder.path("").toStdString() + '/', escapeTest);
        const Scene small = must(shrink(billiards(), testOf(test, folder.path("").toStdString()), {})).scene;
        QCOMPARE(pathsOf(small), "/A /B /C");
        QCOMPARE(small.node(NodeId{3}), billiards().node(NodeId{3}));
        QCOMPARE(folder.names(), QStringList{"kept.txt"});
    }

    void whatCannotBeShrunkSaysWhy() {
        const auto attempt = [](const std::string& source) { return shrink(billiards(0), testOf(source), {}); };
        VERIFY_FAILS(attempt("assert(true)"), "the test passes");
        VERIFY_FAILS(attempt("\nassert("), "test.lua:2: unexpected symbol");
        VERIFY_FAILS(attempt("pcall(os.execute, 'true') assert(false)"), "starts a program (os.execute)");
        VERIFY_FAILS(attempt("Scene.Clear() assert(false)"), "puts another scene in place");
        VERIFY_FAILS(attempt("Physics.ExportCsv('a.csv') io.open('a.csv')"), "reads back a file that it writes");
        const CaptureOnDisk capture(WrittenCapture::ballOverFloor());
        VERIFY_FAILS(shrink(capture.loaded.scene, testOf("assert(false)"), {}), "fork it first");
    }

    void theEditIsFoundAnywhereInALongHistory() {
        const Check test = testOf("assert(Scene.Get('duration') > 5, 'only ' .. Scene.Get('duration'))");
        const Scene good = sceneOf(floorNode);
        for (const std::size_t first : {0U, 1U, 2U, 37U, 83U, 84U, 99U}) {
            std::vector<Scene> versions(100, good);
            for (std::size_t index = first; index < versions.size(); ++index)
                versions[index] = with(good, fmt::format("/:duration={}", 1 + static_cast<double>(index) / 100));
            QCOMPARE(must(findOnset(versions, test, {})).version, first);
        }
        VERIFY_FAILS(findOnset(std::vector{good}, test, {}), "the test passes");
    }

    void anEditThatWasMendedOrCameBeforeTheBodyIsNotToBlame() {
        const Check test =
            testOf(at(2, R"(local c = GameObject.Find("/C") assert(c and c:Position().x < 9.5, "escaped"))"));
        const Scene empty = sceneOf(floorNode);
        const Scene bad = billiards(0);
        const Scene good = with(bad, "/A:body.velocity=0,0,0");
        QCOMPARE(must(findOnset(std::vector{empty, good, bad, good, bad, bad}, test, {})).version, 4U);
        const Onset added = must(findOnset(std::vector{empty, empty, bad}, test, {}));
        QCOMPARE(added.version, 2U);
        QCOMPARE(added.before, "test.lua:1: escaped");
    }
};

ORRERY_SUITE(ShrinkingTest)

} // namespace orrery::test

#include "shrinking_test.moc"
