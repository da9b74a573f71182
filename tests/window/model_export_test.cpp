#include "engine/io/opening/opening.h"
#include "engine/timeline/surfaces.h"
#include "tests/support/counting_backend.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QComboBox>
#include <QFileDialog>
#include <QProgressBar>
#include <QPushButton>

#include <condition_variable>
#include <cstring>

namespace orrery::test {
namespace {

constexpr auto topic = "model export";

/// Gets halfway, and stays there until it is cancelled.
Status stall(const Progress& progress) {
    ORRERY_TRY(progress.reach(0.5, "Stalling"));
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, progress.cancel, [] { return false; });
    return progress.reach(1, "");
}

} // namespace

class ModelExportTest : public QObject {
    Q_OBJECT

private slots:
    void theChosenKindIsWrittenAtThePlayhead() {
        const Driver user(twoWorldNodes +
                          R"(, {"id": 4, "name": "Sky", "type": "light", "light": {"type": "ambient"}})");
        user.enterTime("1");
        user.choose({"File", "Export Model"});
        auto* kinds = user.window().findChild<QFileDialog*>()->findChild<QComboBox*>("fileTypeCombo");
        user.chooseInBox(*kinds, "STL at 1 s (*.stl)");
        user.enterFileName(user.folder().path("moment"));
        QTRY_COMPARE(user.notice(topic), "Exported moment.stl.");
        const Scene moment = must(openScene(user.folder().path("moment.stl"))).scene;
        VERIFY_NEAR(visibleExtent(Played(moment).at(0).tableau).bounds.max.y, 10.5 - 1.62 / 2, 0.02);

        user.press("Ctrl+E");
        user.enterFileName(user.folder().path("whole"));
        QTRY_COMPARE(user.notice(topic),
                     "Exported whole.glb.\nAmbient lights are left out: /Sky.\nPhysics settings are "
                     "left out, unless you export with physics: /Earth/Floor, /Earth/Ball, /Moon/Floor and 1 more.");
        user.choose({"File", "Export Model"});
        user.enterFileName(user.folder().path("whole.fbx"));
        VERIFY_MENTIONS(user.notice(topic), "must end in .glb");
    }

    void aKindWithPhysicsHoldsBodiesAndNoMotion() {
        const Driver user(floorNode + R"(, {"id": 1, "name": "Ball", "position": [0, 3, 0], "shape": {"type": "sphere"},
            "body": {"type": "dynamic"}})");
        user.choose({"File", "Export Model"});
        auto* kinds = user.window().findChild<QFileDialog*>()->findChild<QComboBox*>("fileTypeCombo");
        user.chooseInBox(*kinds, "glTF binary, with physics (*.glb)");
        user.enterFileName(user.folder().path("live"));
        QTRY_COMPARE(user.notice(topic), "Exported live.glb.");
        const Scene copy = must(openScene(user.folder().path("live.glb"))).scene;
        QVERIFY(copy.clips().empty());
        VERIFY_NEAR(Played(copy).position("/live/Ball", 2).y, 0.5, 0.01);
    }

    void anStlForPrintingIsInMillimetresWithZUp() {
        const Driver user(R"({"id": 1, "shape": {"type": "box"}, "position": [0, 2, 0]})");
        user.choose({"File", "Export Model"});
        auto* kinds = user.window().findChild<QFileDialog*>()->findChild<QComboBox*>("fileTypeCombo");
        user.chooseInBox(*kinds, kinds->itemText(kinds->findText("STL for printing", Qt::MatchStartsWith)));
        user.enterFileName(user.folder().path("part"));
        QTRY_COMPARE(user.notice(topic), "Exported part.stl.");

        constexpr std::size_t header = 84, triangle = 50, normal = 12;
        const std::string bytes = user.folder().read("part.stl");
        QCOMPARE(bytes.size(), header + 12 * triangle);
        Bounds bounds;
        for (std::size_t at = header; at < bytes.size(); at += triangle) {
            std::array<float, 3> corner{};
            std::memcpy(corner.data(), &bytes[at + normal], sizeof(corner));
            bounds.add(Vec3(corner[0], corner[1], corner[2]));
        }
        QCOMPARE(bounds.min, Vec3(-500, -500, 1500));
        QCOMPARE(bounds.max, Vec3(500, 500, 2500));
    }

    void anExportThatWaitsForPhysicsCanBeCancelled() {
        std::atomic<bool> isHeld = true;
        CountingBackend backend;
        backend.beforeStep = [&] { isHeld.wait(true); };
        const Driver user(twoWorldNodes, {.backends = backend.backends()});
        const auto release = qScopeGuard([&] {
            isHeld = false;
            isHeld.notify_all();
        });
        user.choose({"File", "Export Model"});
        user.enterFileName(user.folder().path("out.gltf"));
        QCOMPARE(user.notice(topic), "Exporting out.gltf…");
        QVERIFY(!user.window().commands().action("file.export_model")->isEnabled());
        user.click(*user.window().notices().findChild<QPushButton*>());
        QTRY_VERIFY(user.window().commands().action("file.export_model")->isEnabled());
        QCOMPARE(user.folder().names(), QStringList{"scene.orrery"});
        QCOMPARE(user.notice(topic), "");
    }

    void jobsShowProgressAndFailuresAndEndWithTheirWindow() {
        std::atomic<int> stopped = 0;
        bool wasFollowed = false;
        {
            const Driver user;
            BackgroundJobs& jobs = user.window().jobs();
            const BackgroundJob slow{
                .topic = "slow",
                .title = "Waiting",
                .work =
                    [&](const Progress& progress) { return stall(progress).or_else([&](const Error&) { ++stopped; }); },
                .then = [&](const Status&) { wasFollowed = true; }};
            jobs.start(slow);
            QTRY_COMPARE(user.window().notices().findChild<QProgressBar*>()->text(), "50%");
            jobs.start({.topic = "bad", .work = [](const Progress&) -> Status { return fail("the disk is full"); }});
            QTRY_COMPARE(user.notice("bad"), "The disk is full.");
            jobs.start(slow);
            QTRY_COMPARE(stopped.load(), 1);
            QTRY_COMPARE(user.window().notices().findChildren<QProgressBar*>().back()->text(), "50%");
            QVERIFY(jobs.isRunning("slow"));
            QCOMPARE(user.notice("slow"), "Waiting…");
        }
        QTRY_COMPARE(stopped.load(), 2);
        QVERIFY(!wasFollowed);
    }
};

ORRERY_SUITE(ModelExportTest)

} // namespace orrery::test

#include "model_export_test.moc"
