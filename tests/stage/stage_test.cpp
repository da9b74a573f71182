#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/diff.h"
#include "engine/scene/edits.h"
#include "engine/stage/readings.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <latch>
#include <thread>

namespace orrery::test {

class StageTest : public QObject {
    Q_OBJECT

    /// Authored at x = -1, and keyed so that x is the time.
    static Scene clock() {
        return sceneOf(R"({"id": 1, "name": "Hand", "position": [-1, 0, 0], "opacity": 0.5,
            "tracks": {"position": [{"time": 0, "value": [0, 0, 0]}, {"time": 8, "value": [8, 0, 0]}]}})");
    }

    static Reading read(const StageLock& lock, std::string_view path, const AttributeInfo& attribute) {
        return *must(attributesOf(lock, pathIn(lock.scene(), path))).find(attribute);
    }

    static double hand(const StageLock& lock) { return std::get<Vec3>(read(lock, "/Hand", attr::position).value).x; }

private slots:
    void blocksNestAndUnwindToTheAuthoredState() {
        Stage stage({.threads = 0});
        must(stage.publish(clock()));
        const StageLock lock = stage.lock();
        QCOMPARE(hand(lock), -1.0);
        {
            const Materialized outer(lock, 2);
            QCOMPARE(hand(lock), 2.0);
            {
                const StageLock again = stage.lock();
                const Materialized inner(again, 5);
                QCOMPARE(hand(lock), 5.0);
                const Materialized unchanged(lock, std::nullopt);
                QCOMPARE(hand(lock), 5.0);
            }
            QCOMPARE(hand(lock), 2.0);
            QVERIFY(diff(lock.scene(), clock()).isEmpty());
        }
        QCOMPARE(hand(lock), -1.0);
    }

    void anExceptionUndoesEveryBlockThatItLeaves() {
        Stage stage({.threads = 0});
        must(stage.publish(clock()));
        const auto throwFromTwoBlocks = [&] {
            const StageLock lock = stage.lock();
            const Materialized outer(lock, 2);
            const Materialized inner(lock, 3);
            throw std::runtime_error("a reader failed");
        };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, throwFromTwoBlocks());
        QCOMPARE(hand(stage.lock()), -1.0);
        std::jthread([&] { must(stage.publish(with(clock(), "/Hand:position=9,0,0"))); }).join();
        QCOMPARE(hand(stage.lock()), 9.0);
    }

    void anEditInsideABlockIsRefused() {
        Stage stage({.threads = 0});
        must(stage.publish(clock()));
        const StageLock lock = stage.lock();
        {
            const Materialized frame(lock, 2);
            VERIFY_FAILS(stage.publish({}), "materialized");
            QCOMPARE(hand(lock), 2.0);
        }
        must(stage.publish(with(clock(), "/Hand:position=9,0,0")));
        const Materialized frame(lock, 2);
        QCOMPARE(hand(lock), 9.0);
    }

    void anEditFromAnotherThreadWaitsForTheBlockToEnd() {
        Stage stage({.threads = 0});
        must(stage.publish(clock()));
        const Scene edited = with(clock(), "/Hand:position=9,0,0");
        std::latch started(1);
        Status outcome;
        std::jthread editor;
        {
            const StageLock lock = stage.lock();
            const Materialized frame(lock, 2);
            editor = std::jthread([&] {
                started.count_down();
                outcome = stage.publish(edited);
            });
            started.wait();
            for (int reading = 0; reading < 500; ++reading) {
                std::this_thread::yield();
                QCOMPARE(hand(lock), 2.0);
            }
        }
        editor.join();
        QVERIFY(outcome.has_value());
        QCOMPARE(hand(stage.lock()), 9.0);
    }

    void concurrentEditsAreNeitherLostNorSeenHalfDone() {
        Stage stage({.threads = 2});
        must(stage.publish(sceneOf(twoWorldNodes)));
        const auto addWeight = [&] {
            for (int edit = 0; edit < 100; ++edit) {
                {
                    const StageLock lock = stage.lock();
                    const double mass = lock.scene().node(NodeId{3}).get(attr::bodyMass) + 1;
                    const Scene moved = with(lock.scene(), fmt::format("/Moon:position={},0,0", mass));
                    must(stage.publish(must(setAttribute(moved, NodeId{3}, attr::bodyMass, mass))));
                }
                stage.request(1);
            }
        };
        {
            const std::jthread first(addWeight);
            const std::jthread second(addWeight);
            for (int reading = 0; reading < 300; ++reading) {
                must(stage.await(0.1));
                const StageLock lock = stage.lock();
                const Materialized frame(lock, 0.1);
                const double mass = std::get<double>(read(lock, "/Moon/Ball", attr::bodyMass).value);
                QCOMPARE(std::get<Vec3>(read(lock, "/Moon", attr::position).value).x, mass == 1 ? 200 : mass);
            }
        }
        QCOMPARE(stage.lock().scene().node(NodeId{3}).get(attr::bodyMass), 201.0);
    }

    void attributesAtLeavesTheStageAsItWas() {
        Stage stage({.threads = 0});
        must(stage.publish(clock()));
        const StageLock lock = stage.lock();
        const Readings readings = must(attributesAt(lock, {NodeId{1}}, 3));
        QCOMPARE(std::get<Vec3>(readings.find(attr::position)->value), Vec3(3, 0, 0));
        QCOMPARE(nameOf(readings.find(attr::position)->source), "keyed");
        QCOMPARE(nameOf(readings.find(attr::opacity)->source), "authored");
        QCOMPARE(nameOf(readings.find(attr::scale)->source), "default");
        QVERIFY(!readings.find(attr::bodyMass) && !readings.find(attr::cameraFov));
        QCOMPARE(hand(lock), -1.0);

        VERIFY_FAILS(attributesAt(lock, {NodeId{2}}, 3), "not in the scene");
        QVERIFY(must(attributesAt(lock, {}, 3)).find(attr::duration));
    }

    void simulatedValuesBelongToThePathAndAreInTheFrameOfTheParent() {
        Stage stage({.threads = 0});
        must(stage.publish(sceneOf(twoWorldNodes)));
        const StageLock lock = stage.lock();
        {
            const Materialized early(lock, 2);
            QVERIFY(!lock.moment()->isReady());
        }
        must(stage.await(2));
        {
            const Materialized frame(lock, 2);
            const Reading onMoon = read(lock, "/Moon/Ball", attr::position);
            QCOMPARE(nameOf(onMoon.source), "simulated");
            VERIFY_NEAR(std::get<Vec3>(onMoon.value), Vec3(0, 10 - 3.24, 0), 0.02);
            VERIFY_NEAR(std::get<Vec3>(read(lock, "/Earth/Ball", attr::position).value), Vec3(0, 0.5, 0), 0.003);
            VERIFY_NEAR(std::get<Vec3>(read(lock, "/Moon/Ball", attr::bodyVelocity).value), Vec3(0, -3.24, 0), 1e-9);
        }
        QCOMPARE(nameOf(read(lock, "/Moon/Ball", attr::position).source), "authored");
    }
};

ORRERY_SUITE(StageTest)

} // namespace orrery::test

#include "stage_test.moc"
