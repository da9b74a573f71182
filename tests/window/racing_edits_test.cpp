#include "engine/io/scene_format.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <random>

namespace orrery::test {
namespace {

/// Each world has the pile, and a ball that is pushed into it.
const std::string pileOnTwoBackends = pileNodes(8) + R"(,
    {"id": 1, "name": "Earth", "type": "physics_root", "children": [901, 3]},
    {"id": 2, "name": "Moon", "type": "physics_root", "position": [200, 0, 0], "backend": "builtin", "children": [901, 3]},
    {"id": 3, "name": "Ball", "position": [-4, 0.5, 0], "shape": {"type": "sphere"}, "body": {"type": "dynamic"},
     "children": [4]},
    {"id": 4, "name": "Kick", "type": "push", "push": {"time": 2, "impulse": [6, 1, 0]}})";

/// Some keep the start of a recording, some the other world's, and some neither.
std::string randomAssignment(std::mt19937& random) {
    const auto box = random() % 8;
    const double amount = static_cast<double>(random() % 12) / 4;
    switch (random() % 5) {
    case 0: return fmt::format("/Earth/Pile/Box{}:body.mass={}", box, 1 + amount);
    case 1: return fmt::format("/{}:gravity=0,{},0", box % 2 == 0 ? "Earth" : "Moon", -7 - amount);
    case 2: return fmt::format("/Earth/Ball/Kick:push.time={}", 1 + amount);
    case 3: return fmt::format("/Earth/Pile/Box{}:despawn={}", box, 1 + amount);
    default: return fmt::format("/Earth/Ball:color=1,0,{}", amount / 3);
    }
}

} // namespace

class RacingEditsTest : public QObject {
    Q_OBJECT

private slots:
    void editsThatDoNotWaitForPhysicsEndAsAFreshRun() {
        const Driver user(pileOnTwoBackends, {.threads = 4});
        Document& document = user.window().document();
        Playhead& playhead = user.workspace().playhead();
        for (const char* name :
             {"overlay.contacts", "overlay.compare_edits", "analysis.events"}) // They read the recordings.
            user.window().commands().action(name)->trigger();

        std::mt19937 random(1);
        for (int round = 0; round < 3; ++round) {
            for (int action = 0; action < 60; ++action) {
                switch (random() % 8) {
                case 0: document.history().undo(); break;
                case 1: document.history().redo(); break;
                case 2: QCoreApplication::processEvents(); break;
                case 3:
                case 4: playhead.seek(static_cast<double>(random() % 80) / 20); break;
                default: QVERIFY(document.apply("Edit", with(user.scene(), randomAssignment(random))));
                }
            }
            playhead.seek(playhead.duration());
            user.awaitPhysics();
            Played fresh(must(readScene(writeScene(user.scene()))).scene);
            for (const auto& [name, backend] : {std::pair("/Earth", "bullet"), {"/Moon", "builtin"}}) {
                const std::size_t world = must(user.workspace().playback()->findWorld(name));
                QCOMPARE(user.workspace().playback()->worlds[world].def->backend.name, backend);
                QCOMPARE(user.workspace().moment()->hashOf(world).hex(), fresh.hash(name, playhead.duration()));
            }
        }
    }
};

ORRERY_SUITE(RacingEditsTest)

} // namespace orrery::test

#include "racing_edits_test.moc"
