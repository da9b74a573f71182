#include "engine/inspection/inspection_json.h"
#include "engine/io/opening/opening.h"
#include "engine/recording/budget.h"
#include "engine/script/behaviours.h"
#include "engine/sweep/goal_seek.h"
#include "engine/sweep/offers.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/sweep/sliding_crate.h"

namespace orrery::test {
namespace {

using Texts = std::vector<std::string>;

Scene crateScene() {
    return sceneOf(slidingCrateNodes, slidingCrateMaterials);
}

/// A scripted ball on a hinge, and a pile whose boxes would show any difference between two runs.
Scene busyScene() {
    return sceneOf(pileNodes(4) + R"lua(,
        {"id": 801, "name": "Pusher", "position": [9, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"},
         "script": {"source": "Script.Parameters = {push = 1}\nfunction Script.Update(self)\nassert(self.push < 100, 'too hard')\nself.object:RigidBody():AddForce(Vector3.new(self.push, -self.push, 0))\nend"}},
        {"id": 802, "name": "Bob", "position": [-9, 3, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"}},
        {"id": 803, "name": "Hinge", "type": "joint", "position": [-8, 3, 0], "joint": {"type": "hinge", "a": 802}})lua");
}

Result<Sweep> sweepOf(const Scene& scene, const Texts& variations, const Texts& measures, SweepRequest request = {}) {
    for (const std::string& text : variations)
        ORRERY_TRY(Variation::parse(text).map([&](const Variation& each) { request.variations.push_back(each); }));
    request.measures = measures;
    return Sweep::of(Played(scene).playback(), request);
}

std::vector<SweepTrial> trialsOf(const Result<Sweep>& sweep, unsigned threads = 2, const Shard& shard = {}) {
    std::vector<SweepTrial> trials;
    must(runSweep(must(sweep), withLua({.threads = threads}), shard, [&](SweepTrial trial) {
        trials.push_back(std::move(trial));
        return Status();
    }));
    return trials;
}

std::string valuesTried(const Texts& variations, const SweepRequest& request = {}) {
    const Sweep sweep = must(sweepOf(crateScene(), variations, {"/Crate:position"}, request));
    Texts rows;
    for (std::size_t index = 0; index < sweep.size(); ++index) {
        const std::string row = Json(sweep.valuesOf(index)).dump();
        rows.push_back(row.substr(1, row.size() - 2));
    }
    return fmt::to_string(fmt::join(rows, " "));
}

Result<GoalOutcome> sought(const std::string& variation, const std::string& measure, double target, double time = 0,
                           unsigned threads = 2) {
    return seekGoal(must(sweepOf(crateScene(), {variation}, {measure}, {.time = time, .goal = Goal{target}})),
                    withLua({.threads = threads}), [](const SweepTrial&) { return Status(); });
}

} // namespace

class TrialsTest : public QObject {
    Q_OBJECT

private slots:
    void aGridHasTheNumbersThatOneWouldType() {
        QCOMPARE(valuesTried({"/Crate:collider.friction=0.2:0.8:0.3"}), "0.2 0.5 0.8");
        QCOMPARE(valuesTried({"/Crate:position.x=-0.3:0.15:0.1"}), "-0.3 -0.2 -0.1 0 0.1");
        QCOMPARE(valuesTried({"/Crate:position.x=3:1:-1"}), "3 2 1");
        QCOMPARE(valuesTried({"/Crate:position.x=2:2:1"}), "2");
        QCOMPARE(valuesTried({"/Crate:body.mass=1:2:1", "/:physics_hz=60, 120"}), "1,60 1,120 2,60 2,120");
    }

    void aListTakesAnyValues() {
        QCOMPARE(valuesTried({"/Crate:shape.type=box, sphere"}), R"("box" "sphere")");
        QCOMPARE(valuesTried({"/Crate:collider.friction=[0.1, null]"}), "0.1 null");
        for (const std::string list :
             {".5,-1.5,.5; .5,-2.5,.5", "[[0.5,-1.5,0.5], [0.5,-2.5,0.5]]", "[0.5,-1.5,0.5]; [0.5,-2.5,0.5]"})
            QCOMPARE(valuesTried({"/:gravity=" + list}), "[0.5,-1.5,0.5] [0.5,-2.5,0.5]");
        QCOMPARE(valuesTried({"/:gravity=[0,-1,0]"}), "[0,-1,0]");
    }

    void randomTrialsFollowTheSeedAndFillTheirRange() {
        const Texts variations{"/Crate:body.mass=1:3", "/:solver_iterations=4:6", "/Crate:shape.type=box,sphere"};
        const auto tried = [&](std::size_t count, std::uint64_t seed) {
            return valuesTried(variations, {.random = RandomTrials{count, seed}});
        };
        QVERIFY(tried(9, 7).starts_with(tried(5, 7)));
        QVERIFY(tried(5, 7) != tried(5, 8));
        const Sweep sweep = must(sweepOf(crateScene(), variations, {"/Crate:mass"}, {.random = RandomTrials{1200, 1}}));
        std::map<std::string, int> cells;
        for (std::size_t index = 0; index < sweep.size(); ++index) {
            const TrialValues values = sweep.valuesOf(index);
            ++cells[fmt::format("{} {} {}", std::floor(values[0].get<double>()), values[1].dump(), values[2].dump())];
        }
        QCOMPARE(cells.size(), 12U);
        for (const auto& [cell, count] : cells)
            VERIFY_NEAR(count, 100, 40);
    }

    void badRequestsAreRefusedByTheirCause() {
        const auto varying = [](const Texts& variations) { return sweepOf(crateScene(), variations, {"/Crate:mass"}); };
        VERIFY_FAILS(varying({"/Crate:body.mass=1:2:0"}), "the step cannot be 0");
        VERIFY_FAILS(varying({"/Crate:body.mass=2:1:1"}), "never gets from 2 to 1");
        VERIFY_FAILS(varying({"/Crate:body.mass=1:nan:1"}), "finite");
        VERIFY_FAILS(varying({"/Crate:body.mass=1:2"}), "a grid needs a step");
        VERIFY_FAILS(varying({"/Crate:body.mass="}), "no values");
        VERIFY_FAILS(varying({"/Crat:body.mass=1"}), "Crate");
        VERIFY_FAILS(varying({"/Crate:position=1:2:1"}), "as in position.x");
        VERIFY_FAILS(varying({"/:solver_iterations=1:2:0.5"}), "whole numbers");
        VERIFY_FAILS(varying({"material/Wood:friction=1", "/Crate:material.friction=2"}), "varied already");
        VERIFY_FAILS(varying({"/Crate:body.mass=1:2:1e-300"}), "limit of 1000000 trials");
        VERIFY_FAILS(varying({"/Crate:position.x=0:1000:1", "/Crate:position.y=1:1000:1"}), "limit of 1000000 trials");
        QCOMPARE(must(varying({"/Crate:position.x=1:1000:1", "/Crate:position.y=1:1000:1"})).size(), mostTrials);

        const auto measuring = [](const std::string& measure) {
            return sweepOf(crateScene(), {"/Crate:body.mass=1"}, {measure});
        };
        VERIFY_FAILS(measuring("/Crate:place"), "velocity");
        VERIFY_FAILS(measuring("/Crate:position.q"), "x, y, z and length");
        VERIFY_FAILS(measuring("/Crate:bounds.top"), "min, max");
        VERIFY_FAILS(measuring("position"), "neither PATH:FIELD nor lua:EXPRESSION");
        VERIFY_FAILS(measuring("lua:1 +"), "unexpected symbol");
    }

    void whatCannotMatterIsWarnedOf() {
        VERIFY_MENTIONS(must(sweepOf(crateScene(), {"/Crate:shape.radius=1,2"}, {"/Crate:mass"})).warnings(),
                        "does not apply");
        VERIFY_MENTIONS(must(sweepOf(busyScene(), {"/Pusher:script.parameters.pusj=1"}, {"/Bob:mass"})).warnings(),
                        "never mentions");
        QVERIFY(must(sweepOf(crateScene(), {"/Crate:body.mass=1,2"}, {"/Crate:mass"})).warnings().empty());
    }

    void aTrialWarnsOfWhatItsValuesBringAbout() {
        const auto trials = trialsOf(sweepOf(crateScene(), {"/:physics_backend=builtin,bulet"}, {"/Crate:mass"}));
        QVERIFY(trials.at(0).warnings.empty());
        VERIFY_MENTIONS(trials.at(1).warnings, "bulet");
    }

    void aCaptureCannotBeVaried() {
        const ScratchFolder folder;
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(3);
        const Scene scene = must(openScene(capture.saveTo(folder.path("run.mcap")))).scene;
        for (const char* variation : {"/Capture/World/Ball:body.mass=1,2", "/:gravity.y=-1,-2"})
            VERIFY_FAILS(sweepOf(scene, {variation}, {"/Capture/World/Ball:position"}), "cannot be run again; Fork");
    }

    void aMaterialAndAComponentDecideTheSlide() {
        const auto trials =
            trialsOf(sweepOf(crateScene(), {"material/Wood:friction=0.2,0.8", "/Crate:body.velocity.x=3:5:2"},
                             {"/Crate:position.x"}, {.time = 3}));
        QCOMPARE(trials.size(), 4U);
        for (const SweepTrial& trial : trials)
            VERIFY_NEAR(trial.results[0].get<double>(),
                        slideOfCrate(trial.values[0].get<double>(), trial.values[1].get<double>()), 0.05);
    }

    void everyFieldHasTheBitsOfAWholeRecording_data() {
        QTest::addColumn<double>("time");
        for (const double time : {0.0, 1.0, 1.004, 2.3})
            QTest::addRow("%g", time) << time;
    }

    void everyFieldHasTheBitsOfAWholeRecording() {
        QFETCH(double, time);
        Played whole(with(busyScene(), "/Pusher:script.parameters.push=20"), withLua({.threads = 0}));
        const Moment moment = whole.at(time);
        Texts measures;
        std::vector<Json> expected;
        for (const std::string path : {"/Pile", "/Pusher", "/Hinge", "/"}) {
            const Path found = pathIn(busyScene(), path);
            ContactReader contacts(whole.playback().occurrences().find(found));
            const OrderedJson report = toJson(must(inspectionOf(moment, found, &contacts)));
            for (const auto& field : report.items()) {
                measures.push_back(path + ':' + field.key());
                expected.emplace_back(field.value());
            }
        }
        const SweepTrial trial =
            trialsOf(sweepOf(busyScene(), {"/Pusher:script.parameters.push=20"}, measures, {.time = time})).at(0);
        for (std::size_t index = 0; index < measures.size(); ++index)
            QCOMPARE(measures[index] + trial.results[index].dump(), measures[index] + expected[index].dump());
    }

    void aPartOfAFieldIsNamedByDots() {
        const auto partAt = [](double time, const std::string& field) {
            return trialsOf(sweepOf(crateScene(), {"/Crate:body.velocity=3,0,4"}, {"/Crate:" + field}, {.time = time}))
                .at(0)
                .results[0];
        };
        QVERIFY(partAt(0, "velocity.length") == 5);
        QVERIFY(partAt(0, "attributes.body.velocity.z") == 4);
        QVERIFY(partAt(0, "shape.type") == "box");
        VERIFY_NEAR(partAt(0, "bounds.max.y").get<double>(), 0.2, 1e-6);
        QVERIFY(partAt(0.1, "contacts.count") == 4);
        QVERIFY(partAt(0.1, "contacts.1.other") == "/Floor");
        QVERIFY(partAt(0.1, "contacts.9.force").is_null());
    }

    void framesThatAreNotReadAreNotKept() {
        const Scene scene = sceneOf(pileNodes(8));
        const auto motionOf = [](const Playback& playback) {
            return playback.worlds[0].run->recording().size().motion;
        };
        Played whole(scene);
        whole.at(1);
        const auto sparse = SparsePlayer({}, {{1.0}}).play(scene);
        QVERIFY(motionOf(*sparse) * 30 < motionOf(whole.playback()));
        QCOMPARE(sparse->worlds[0].run->recording().size().checkpoints, 0U);
        QCOMPARE(Moment::of(sparse, 1.0).hashOf(0).hex(), whole.hash("default", 1));
    }

    void luaReadsTheTrialAtItsTimeAndAtOthers() {
        const auto trials = trialsOf(sweepOf(crateScene(), {"/Crate:body.velocity.x=3,5"},
                                             {"/Crate:position", "lua:GameObject.Find('/Crate'):Position()",
                                              "lua:Timeline.Materialized(0, function() return "
                                              "GameObject.Find('/Crate'):RigidBody():GetVelocity().x end)",
                                              "runs=lua:count = (count or 0) + 1 return count"},
                                             {.time = 0.5}),
                                     1);
        for (const SweepTrial& trial : trials) {
            QCOMPARE(trial.error.value_or(""), "");
            QVERIFY(trial.results[1] == trial.results[0]);
            QVERIFY(trial.results[2] == trial.values[0]);
            QVERIFY(trial.results[3] == 1);
        }
    }

    void aTrialThatFailsIsARowWithItsError() {
        const auto errorsOf = [](const Scene& scene, const std::string& variation, const std::string& measure) {
            Texts errors;
            for (const SweepTrial& trial : trialsOf(sweepOf(scene, {variation}, {measure}, {.time = 0.1})))
                errors.push_back(trial.results[0].is_null() ? trial.error.value_or("null") : "");
            return errors;
        };
        const Texts refused = errorsOf(crateScene(), "/Crate:body.mass=-1,1", "/Crate:mass");
        VERIFY_MENTIONS(refused.at(0), "cannot set /Crate:body.mass");
        QCOMPARE(refused.at(1), "");
        for (const char* measure : {"/Pusher:position", "lua:1"}) {
            const Texts stopped = errorsOf(busyScene(), "/Pusher:script.parameters.push=200,1", measure);
            VERIFY_MENTIONS(stopped.at(0), "in the script of /Pusher, line 3: too hard");
            QCOMPARE(stopped.at(1), "");
        }
        const auto errorOfLua = [&](const std::string& source) {
            return errorsOf(crateScene(), "/Crate:body.mass=1", "lua:" + source).at(0);
        };
        VERIFY_MENTIONS(errorOfLua("GameObject.Find('/Nothing'):Position()"), "nil value");
        VERIFY_MENTIONS(errorOfLua("GameObject.Find('/Crate')"), "it must give a number");
        VERIFY_MENTIONS(errorOfLua("GameObject.Find('/Crate'):Set('body.mass', 2)"), "cannot be edited");
    }

    void threadsAndShardsChangeNoRow() {
        const auto sweep =
            sweepOf(busyScene(), {"/:gravity.y=-12:-8"}, {"/Pile:bounds"}, {.time = 0.8, .random = RandomTrials{7, 3}});
        const auto all = trialsOf(sweep, 1);
        for (const Shard& shard : {Shard{1, 1}, Shard{2, 3}, Shard{9, 9}}) {
            std::size_t index = shard.number - 1;
            for (const SweepTrial& trial : trialsOf(sweep, 4, shard)) {
                QCOMPARE(trial.index, index);
                QVERIFY(trial.values == all.at(index).values && trial.results == all.at(index).results);
                index += shard.count;
            }
            QVERIFY(index >= all.size());
        }
    }

    void rowsStreamAndCancellingStopsATrial() {
        for (const char* measure : {"/Pusher:position", "lua:1"}) {
            // The first trial fails at once, and the second would take minutes.
            const Sweep sweep = must(sweepOf(busyScene(), {"/:physics_hz=0,10000"}, {measure}, {.time = 80'000}));
            std::stop_source stop;
            std::size_t rows = 0;
            const auto cancel = [&](const SweepTrial&) {
                ++rows;
                QTest::qSleep(20);
                stop.request_stop();
                return Status();
            };
            VERIFY_FAILS(runSweep(sweep, withLua({.threads = 2}), {}, cancel, {stop.get_token()}), "cancelled");
            QCOMPARE(rows, 1U);
        }
    }

    void ghostsFollowTheMeasuredBody() {
        const SweepTrial trial =
            trialsOf(sweepOf(busyScene(), {"/:gravity.y=-3"}, {"/Bob:position"}, {.time = 1, .wantsGhosts = true}))
                .at(0);
        Played whole(with(busyScene(), "/:gravity.y=-3"));
        QCOMPARE(trial.ghosts.size(), 1U);
        for (const double time : {0.0, 0.437, 1.0})
            VERIFY_NEAR(trial.ghosts[0].poseAt(time)->position, whole.position("/Bob", time), 1e-4);
    }

    void everyOfferCanBeRun() {
        const Scene scene = busyScene();
        for (const char* path : {"/Pusher", "/Hinge", "/"}) {
            Texts measures;
            for (const MeasureOffer& offer : measuresFor(scene, pathIn(scene, path)))
                measures.push_back(offer.measure);
            for (const VariationOffer& offer : variationsFor(scene, pathIn(scene, path)))
                QVERIFY2(must(sweepOf(scene, {offer.variation.text()}, measures)).size() > 1,
                         offer.variation.text().c_str());
        }
        QCOMPARE(std::ranges::count(variationsFor(scene, pathIn(scene, "/Pusher")), "push", &VariationOffer::label), 1);
    }

    void goalSeekFindsTheFrictionOfASlide() {
        const auto seek = [](unsigned threads) {
            return must(sought("material/Wood:friction=0.1:1", "/Crate:position.x", 3, 3, threads));
        };
        const GoalOutcome outcome = seek(1);
        QVERIFY(!outcome.shortfall && outcome.trials < 30);
        VERIFY_NEAR(outcome.nearest.results[0].get<double>(), 3, 3e-4);
        VERIFY_NEAR(slideOfCrate(outcome.nearest.values[0].get<double>()), 3, 0.05);
        QVERIFY(seek(3).nearest.values == outcome.nearest.values);
    }

    void goalSeekFindsAPeakBetweenTrialsAndSaysWhyItFails() {
        const auto ofX = [](const std::string& formula) {
            return "y=lua:local x = GameObject.Find('/Crate'):Position().x return " + formula;
        };
        const std::string range = "/Crate:position.x=0:16";
        const GoalOutcome peak = must(sought(range, ofX("1 - (x - 3.3)^2"), 0.99));
        QVERIFY(!peak.shortfall);
        VERIFY_NEAR(std::abs(peak.nearest.values[0].get<double>() - 3.3), 0.1, 1e-3);
        VERIFY_MENTIONS(must(sought(range, ofX("x"), 20)).shortfall.value_or(""), "comes nearest with 16 at 16");
        const GoalOutcome jump = must(sought(range, ofX("x > 2.25"), 0.5));
        VERIFY_MENTIONS(jump.shortfall.value_or(""), "y jumps past 0.5, from 0 at 2.25 to 1 at 2.250001");
        QCOMPARE(must(sought("/:solver_iterations=1:100", "/:solver_iterations", 37)).nearest.values[0].dump(), "37");
        VERIFY_FAILS(sought(range, "/Crate:position", 1), "name one, as in position.x");
    }
};

ORRERY_SUITE(TrialsTest)

} // namespace orrery::test

#include "trials_test.moc"
