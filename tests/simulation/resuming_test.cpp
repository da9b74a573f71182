#include "engine/io/opening/opening.h"
#include "engine/recording/checkpoint.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "engine/scene/scene_builder.h"
#include "engine/script/behaviours.h"
#include "engine/world/scripts/script_step.h"
#include "tests/support/counting_backend.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QDir>

namespace orrery::test {

class ResumingTest : public QObject {
    Q_OBJECT

    /// A pile, and `/Ram`, which is keyed to stand still until 2.5 s.
    static Scene pileAndRam() {
        return sceneOf(pileNodes(8) + R"(, {"id": 1, "name": "Ram", "shape": {"type": "box"},
            "body": {"type": "kinematic"}, "tracks": {"position": [
                {"time": 0, "value": [-5, 0.5, 0]}, {"time": 2.5, "value": [-5, 0.5, 0]},
                {"time": 4, "value": [2, 0.5, 0]}]}})");
    }

    static Scene pushed(const Scene& scene, NodeId body, double time) {
        Node push("Push", NodeType::Push);
        push.set(attr::pushTime, time);
        push.set(attr::pushImpulse, Vec3(3, 3, 0) * scene.node(body).get(attr::bodyMass));
        SceneBuilder draft(scene);
        draft.add(std::move(push), body);
        return must(draft.freeze());
    }

    /// The first step at which two playbacks of one scene differ in any bit or event, or nothing.
    static std::string firstDifference(Played& a, Played& b, double until) {
        a.at(until);
        b.at(until);
        for (std::size_t index = 0; index < a.playback().worlds.size(); ++index) {
            const PlayedWorld& first = a.playback().worlds[index];
            const PlayedWorld& second = b.playback().worlds[index];
            for (std::int64_t step = 0; first.run && step <= first.def->firstStepFrom(until); ++step)
                if (*first.run->recording().frame(step) != *second.run->recording().frame(step) ||
                    first.run->recording().events(step, step) != second.run->recording().events(step, step))
                    return fmt::format("{} at step {}", a.playback().nameOf(index), step);
        }
        return {};
    }

    /// The whole seconds, of five, that an edit simulates again; -1 if the result is not that of a fresh run.
    static int secondsRerunBy(const Scene& edited) {
        CountingBackend backend;
        Played resumed(pileAndRam(), {0, backend.backends()});
        resumed.at(5);
        backend.steps = 0;
        resumed.load(edited);
        Played fresh(edited);
        return firstDifference(resumed, fresh, 5).empty() ? backend.steps / 120 : -1;
    }

private slots:
    void aLateEditResumesFromTheCheckpointBeforeIt() {
        const Scene scene = pileAndRam();
        const NodeId box = idIn(scene, "/Pile/Box3");
        QCOMPARE(secondsRerunBy(pushed(scene, box, 4.5)), 1);
        QCOMPARE(secondsRerunBy(pushed(scene, box, 4)), 1);
        QCOMPARE(secondsRerunBy(pushed(scene, box, 3.99)), 2);
        QCOMPARE(secondsRerunBy(with(scene, "/Pile/Box0:despawn=3.5")), 2);
        QCOMPARE(secondsRerunBy(with(scene, "/Pile/Box0:despawn=3")), 3);
        QCOMPARE(secondsRerunBy(with(scene, "/Pile/Box0:body.mass=3")), 5);
    }

    void aKeyCountsFromTheStartOfTheSegmentsThatItChanges() {
        const Scene scene = pileAndRam();
        const auto keyed = [&](const std::function<void(std::vector<Key>&)>& change) {
            KeyList keys = scene.node(NodeId{1}).track(attr::position)->keys;
            change(keys.edit());
            return must(setTrack(scene, NodeId{1}, attr::position, keys.edit()));
        };
        QCOMPARE(secondsRerunBy(keyed([](auto& keys) { keys.push_back({4.5, Vec3(2, 0.5, 3)}); })), 2);
        QCOMPARE(secondsRerunBy(keyed([](auto& keys) { keys[2].value = Vec3(3, 0.5, 0); })), 3);
        QCOMPARE(secondsRerunBy(keyed([](auto& keys) { keys[1].value = Vec3(-4, 0.5, 0); })), 5);
        QCOMPARE(secondsRerunBy(keyed([](auto& keys) { keys[1].ease = {Ease::Curve::Spline}; })), 3);
    }

    void aLoopCountsFromTheEndOfItsFirstPass() {
        SceneBuilder draft(pileAndRam());
        Node clip("Swing", NodeType::Clip);
        clip.set(attr::clipPlays, true);
        clip.set(attr::clipLoops, false);
        clip.channels = {{NodeId{1}, {&attr::rotation, {{0, Vec3(0)}, {3.5, Vec3(0, 300, 0)}}}}};
        draft.add(std::move(clip));
        const Scene once = must(draft.freeze());
        const Scene looped = with(once, "/Swing:clip.loops=true");

        CountingBackend backend;
        Played played(once, {0, backend.backends()});
        const std::string before = played.hash("default", 5);
        backend.steps = 0;
        played.load(looped);
        Played fresh(looped);
        QCOMPARE(firstDifference(played, fresh, 5), "");
        QCOMPARE(backend.steps, 2 * 120);
        QVERIFY(played.hash("default", 5) != before);
    }

    void aBodyThatSpawnsLateResumesWhereverItIsInTheHierarchy() {
        const Scene scene = pileAndRam();
        Node late = scene.node(idIn(scene, "/Pile/Box7"));
        late.set(attr::spawn, 3.2);
        SceneBuilder draft(scene);
        draft.add(late);
        std::ranges::rotate(draft.childrenOf(std::nullopt), draft.childrenOf(std::nullopt).end() - 1);
        QCOMPARE(secondsRerunBy(must(draft.freeze())), 2);
    }

    void aRecordingWhoseRunHasGoneIsContinuedFromItsLastCheckpoint() {
        CountingBackend backend;
        Played played(pileAndRam(), {0, backend.backends()});
        played.at(3.5);
        played.load({});
        backend.steps = 0;
        played.load(pileAndRam());
        Played fresh(pileAndRam());
        QCOMPARE(firstDifference(played, fresh, 4), "");
        QCOMPARE(backend.steps, 120);
    }

    void everyExampleResumesBitForBit_data() {
        QTest::addColumn<QString>("file");
        for (const QFileInfo& file : QDir("resources/examples").entryInfoList({"*.orrery"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void everyExampleResumesBitForBit() {
        QFETCH(QString, file);
        const Scene scene = must(openScene(file)).scene;
        const double duration = scene.settings().get(attr::duration);
        Played original(scene, withLua({.threads = 0}));
        original.at(duration);

        // Each checkpoint leads to the next one's frame, as in the run that made it.
        for (const PlayedWorld& world : original.playback().worlds) {
            if (!world.run)
                continue;
            const Recording& recording = world.run->recording();
            for (auto from = recording.checkpointBefore(recording.lastStep()); from;
                 from = recording.checkpointBefore(from->state.step)) {
                Stepper stepper(world.def, recording.colliders(), from->state);
                for (const RecordedStep& recorded : recording.steps(from->state.step + 1, from->state.step + 130)) {
                    for (const ScriptCommand& command :
                         recorded.scripts ? recorded.scripts->commands : std::vector<ScriptCommand>())
                        stepper.apply(command);
                    stepper.step();
                    QVERIFY2(stepper.state().frame == *recording.frame(stepper.state().step),
                             std::to_string(stepper.state().step).c_str());
                }
            }
        }

        // So does a run that takes them over after an edit.
        Scene edited = scene;
        scene.nodes().forEach([&](const Node& node) {
            if (node.isEver(BodyType::Dynamic))
                edited = pushed(edited, node.id, 0.7 * duration);
        });
        const auto before = original.simulation().playback();
        original.load(edited);
        Played fresh(edited, withLua({.threads = 0}));
        QCOMPARE(firstDifference(original, fresh, duration), "");
        for (std::size_t index = 0; index < before->worlds.size(); ++index)
            if (const PlayedWorld& world = before->worlds[index]; world.def->slotCount > 0 && !world.def->scripting)
                QVERIFY(original.playback().worlds[index].run->recording().storedFrame(100) ==
                        world.run->recording().storedFrame(100));
    }
};

ORRERY_SUITE(ResumingTest)

} // namespace orrery::test

#include "resuming_test.moc"
