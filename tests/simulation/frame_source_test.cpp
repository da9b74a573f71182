#include "engine/playback/scheduler.h"
#include "engine/recording/step_packer.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

/// Another program's world: body `n` appears at step `10 * n`, at height `step`.
class ForeignSource final : public FrameSource {
public:
    void advance(Recording& recording) override {
        const std::int64_t step = recording.lastStep() + 1;
        recording.begin({});
        if (step % 10 == 0) {
            auto def = std::make_shared<WorldDef>(*recording.def());
            def->transforms.push_back({.slot = def->slotCount});
            def->bodies.push_back({.transform = def->slotCount, .slot = def->slotCount, .life = {step}});
            ++def->slotCount;
            recording.grow(def, {cook({.type = ColliderType::Box})});
        }
        const Frame frame(recording.def()->slotCount, BodyState{{Vec3(0, step, 0)}});
        recording.append(step, packer_.pack(frame, {}));
    }

private:
    StepPacker packer_;
};

} // namespace

class FrameSourceTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<orrery::Run> recordedUntil(std::int64_t step) {
        const auto run = std::make_shared<orrery::Run>(std::make_shared<Recording>(std::make_shared<WorldDef>()),
                                                       std::make_unique<ForeignSource>());
        Scheduler(0).await(run, step);
        return run;
    }

private slots:
    void aRecordingGainsBodiesAsItGrows() {
        const auto run = recordedUntil(25);
        const Recording& recording = run->recording();
        QCOMPARE(recording.def()->bodies.size(), 3U);
        QCOMPARE(recording.colliders()->size(), 3U);
        for (std::int64_t step = 0; step <= 25; ++step) {
            for (std::size_t slot = 0; slot < 3; ++slot) {
                const std::optional<BodyState> state = recording.frame(step)->at(slot);
                QCOMPARE(state.has_value(), recording.def()->bodies[slot].life.contains(step));
                QVERIFY(state == recording.stateAt(step, slot));
                QVERIFY(!state || state->pose.position == Vec3(0, step, 0));
            }
        }
    }
};

ORRERY_SUITE(FrameSourceTest)

} // namespace orrery::test

#include "frame_source_test.moc"
