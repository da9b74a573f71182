#include "engine/recording/contact_replay.h"
#include "engine/recording/stored_frame.h"
#include "tests/support/counting_backend.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <sys/resource.h>

#include <algorithm>
#include <random>

namespace orrery::test {

class BudgetTest : public QObject {
    Q_OBJECT

    using Kind = MemoryCharge::Kind;

    /// `/Drifter` never sleeps, and touches nothing.
    static inline const std::string drifter = R"(, {"id": 1, "name": "Drifter", "position": [0, 50, 0],
        "shape": {"type": "box"}, "body": {"type": "dynamic", "velocity": [1, 0, 0], "lock_position": "y"}})";

    static const Recording& recordingOf(Played& played, double until) {
        played.at(until);
        return played.playback().worlds[0].run->recording();
    }

    /// Of every bit of every state, and of the events.
    static Digest digestOf(const Recording& recording) {
        Hasher hasher;
        for (std::int64_t step = 0; step <= recording.lastStep(); ++step) {
            const auto frame = recording.frame(step);
            for (const auto& slot : *frame) {
                const BodyState state = slot.value_or(BodyState());
                hasher.add(slot.has_value(), state.pose, state.velocity, state.angularVelocity, state.sleeping,
                           state.contactForce);
            }
        }
        for (const Event& event : recording.events(0, neverStep))
            hasher.add(event.step, event.type, event.a, event.b, event.point, event.strength);
        return hasher.digest();
    }

    QTemporaryDir folder_;

    std::filesystem::path folder() const { return folder_.path().toStdString(); }

private slots:
    void cleanup() { RecordingBudget::set({}); }

    void packedFramesKeepEveryBit() {
        SpillCursor cursor{{.motion = MemoryCharge::total(Kind::Motion) + 20'000, .folder = folder()}};
        FramePacker packer;
        std::mt19937 random(1);
        std::vector<std::pair<Frame, std::shared_ptr<const StoredFrame>>> packed;
        Frame frame(300);
        for (int step = 0; step < 200; ++step) {
            for (int change = 0; change < step % 5 * step; ++change) {
                auto& slot = frame[random() % frame.size()];
                slot = BodyState{.velocity = Vec3(random() % 2 == 0 ? 0.0 : -0.0, random() % 3, 0),
                                 .sleeping = random() % 2 == 0,
                                 .grounded = random() % 2 == 0};
                if (random() % 8 == 0)
                    slot.reset();
            }
            packed.emplace_back(frame, packer.pack(frame, cursor));
        }
        QVERIFY(cursor.extent);
        const auto sign = [](const auto& slot) { return slot && std::signbit(slot->velocity.x); };
        for (const auto& [original, stored] : packed) {
            const Frame unpacked = stored->unpack(original.size());
            QVERIFY(unpacked == original && std::ranges::equal(unpacked, original, {}, sign, sign));
            for (std::size_t slot = 0; slot < original.size(); slot += 13)
                QVERIFY(stored->stateOf(slot) == original[slot]);
        }
    }

    void sleepingBodiesCostNothing() {
        const auto growthOf = [](const std::string& nodes) {
            Played played(sceneOf(nodes));
            const Recording::Size early = recordingOf(played, 20).size();
            const Recording::Size late = recordingOf(played, 40).size();
            return std::pair(late.motion - early.motion, late.checkpoints > early.checkpoints * 11 / 10);
        };
        QCOMPARE(growthOf(pileNodes(8)), std::pair(std::size_t{0}, false));
        QCOMPARE(growthOf(pileNodes(8) + drifter).first, sizeof(PackedSlot) * 20 * 120);
    }

    void aSmallBudgetHoldsAndChangesNoBit() {
        const Scene scene = sceneOf(pileNodes(16) + drifter);
        const Scene edited = with(scene, "/Pile/Box0:despawn=6.5");
        const auto resultsOf = [&](Played& played) {
            const Digest before = digestOf(recordingOf(played, 12));
            Hasher contacts;
            for (const Contact& contact :
                 ContactReplay(played.playback().worlds[0].def).at(recordingOf(played, 12), 500))
                contacts.add(contact.point, contact.impulse);
            played.load(edited);
            return std::array{before, contacts.digest(), digestOf(recordingOf(played, 12))};
        };
        const auto expected = [&] {
            Played ample(scene);
            return resultsOf(ample);
        }();

        const RecordingBudget budget{.motion = 50'000, .checkpoints = 400'000, .folder = folder() / "new"};
        RecordingBudget::set(budget);
        Played played(scene);
        QVERIFY(recordingOf(played, 12).size().motion > 10 * budget.motion);
        QVERIFY(recordingOf(played, 12).size().checkpoints <= budget.checkpoints / 2);
        QVERIFY(resultsOf(played) == expected);
        QVERIFY(MemoryCharge::total(Kind::Motion) <= budget.motion);
        QVERIFY(MemoryCharge::total(Kind::Checkpoints) <= budget.checkpoints);
        QVERIFY(std::filesystem::is_empty(budget.folder));
    }

    void anEditResumesFromTheLastCheckpointThatWasKept() {
        CountingBackend backend;
        const Scene scene = sceneOf(pileNodes(8));
        Played played(scene, {0, backend.backends()});
        const std::int64_t kept = recordingOf(played, 100).checkpointBefore(70 * 120 + 1)->state.step;
        QVERIFY(kept >= 45 * 120 && kept < 70 * 120);

        const Recording& recording = recordingOf(played, 100);
        ContactReplay replay(played.playback().worlds[0].def);
        for (std::int64_t stage = kept + 120; stage <= 70 * 120; stage += 120) {
            QCOMPARE(replay.stageTowards(recording, 70 * 120), stage);
            QVERIFY(!replay.at(recording, stage).empty());
        }

        std::vector<int> steps;
        for (const double despawn : {70.5, 70.25}) {
            const Scene edited = with(scene, fmt::format("/Pile/Box0:despawn={}", despawn));
            backend.steps = 0;
            played.load(edited);
            Played fresh(edited);
            QVERIFY(digestOf(recordingOf(played, 71)) == digestOf(recordingOf(fresh, 71)));
            steps.push_back(backend.steps);
        }
        QCOMPARE(steps[0], 71 * 120 - kept);
        QVERIFY(steps[1] < steps[0]); // The first edit has made nearer ones again.
    }

    void aDiskThatTakesNoMoreStopsTheWorldAndSaysWhy() {
        const Scene scene = sceneOf(pileNodes(8) + drifter);
        RecordingBudget::set({.motion = 0, .folder = "/dev/null/cache"});
        Played nowhere(scene);
        VERIFY_FAILS(nowhere.simulation().await(nowhere.playback(), 1),
                     "its recording could not be written to /dev/null/cache: Not a directory");

        RecordingBudget::set({.motion = 0, .folder = folder()});
        Played played(scene);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{100'000, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Status status = played.simulation().await(played.playback(), 5);
        setrlimit(RLIMIT_FSIZE, &usual);
        VERIFY_FAILS(status, "could not be written to " + folder().string() + ": File too large");
        RecordingBudget::set({});
        QCOMPARE(played.hash("default", 0.5), Played(scene).hash("default", 0.5));
    }

    void theListOfStepsHasALimit() {
        RecordingBudget::set({.index = 1 << 20});
        Played played(sceneOf(floorNode + drifter));
        VERIFY_FAILS(played.simulation().await(played.playback(), 1000), "has reached the limit of 1 MiB");
        QVERIFY(played.at(30).isReady());
    }
};

ORRERY_SUITE(BudgetTest)

} // namespace orrery::test

#include "budget_test.moc"
