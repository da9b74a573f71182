#include "engine/authoring/reimport/reimport.h"
#include "engine/capture/capture_scene.h"
#include "engine/capture/fork/fork.h"
#include "engine/capture/growth.h"
#include "engine/footage/footage_reader.h"
#include "engine/io/files/file_access.h"
#include "engine/io/files/files.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/scene_builder.h"
#include "tests/capture/exercise.h"
#include "tests/capture/opened_capture.h"
#include "tests/support/suite.h"

#include <QFile>

#include <numbers>
#include <random>

namespace orrery::test {

class CaptureFilesTest : public QObject {
    Q_OBJECT

    static constexpr std::string_view ball = "/Capture/World/Ball";
    static constexpr auto formatOne = "tests/io/formats/1.mcap";

    static WrittenCapture sunk(int steps) {
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(steps);
        return capture;
    }

    static std::string refusalOf(const std::string& bytes) {
        WrittenCapture capture;
        capture.bytes() = bytes;
        const QTemporaryDir folder;
        return errorOf(openScene(capture.saveTo(folder.filePath("run.mcap"))));
    }

    static const Footage& footageOf(const Scene& scene) { return *scene.node(idIn(scene, "/Capture")).footage; }

private slots:
    void aFileThatIsCutAnywhereOpensAsFarAsItGoes() {
        WrittenCapture whole = sunk(2);
        const std::size_t twoSteps = whole.bytes().size();
        whole.sink(1);
        for (std::size_t size = twoSteps; size < whole.bytes().size(); size += 5) {
            WrittenCapture cut = whole;
            cut.bytes().resize(size);
            OpenedCapture opened(cut);
            VERIFY_MENTIONS(opened.loaded.warnings,
                            "run.mcap is cut short or is still being written, and opens as far as 0.0333 s");
            VERIFY_NEAR(opened.position(ball, 1).y, 5 - 2.0 / 60, 1e-9);
        }
    }

    void damageEndsItAndIsNamed() {
        const auto warningAfter = [](const std::function<void(WrittenCapture&)>& damage) {
            WrittenCapture capture = sunk(30);
            damage(capture);
            capture.sink(30);
            OpenedCapture opened(capture);
            return std::abs(opened.position(ball, 1).y - 4.5) < 1e-9 ? opened.loaded.warnings.at(0) : "it went on";
        };
        VERIFY_MENTIONS(warningAfter([](auto& capture) { capture.bytes() += std::string(4096, '\0'); }),
                        "as far as 0.5 s");
        VERIFY_MENTIONS(warningAfter([](auto& capture) { capture.bytes() += "some stray text"; }), "it is damaged");
        VERIFY_MENTIONS(warningAfter([](auto& capture) { capture.step(-1, {}); }), "a step lasts -1 s");
        VERIFY_MENTIONS(warningAfter([](auto& capture) { capture.body({5, "", 77}); }), "shape 77 is used before");
        VERIFY_MENTIONS(
            warningAfter([](auto& capture) { capture.message("step", Fields(1U, 0.1, std::uint8_t{0}, ~0U)); }),
            "ends before its last field");
        VERIFY_MENTIONS(warningAfter([](auto& capture) {
                            auto shape = capture.sphere(1);
                            for (int depth = 0; depth < 8; ++depth)
                                shape = capture.shape(11, Fields(std::vector(10, WrittenCapture::part(shape, {}))));
                        }),
                        "more than 200000 parts");
    }

    void whatIsNoCaptureIsRefusedByName() {
        VERIFY_MENTIONS(refusalOf(""), "it is empty");
        VERIFY_MENTIONS(refusalOf("{}"), "not an MCAP file");
        VERIFY_MENTIONS(refusalOf(WrittenCapture().bytes().substr(0, 20)), "ends before its first world");
        VERIFY_MENTIONS(refusalOf(WrittenCapture("ros2").bytes()), "ros2");
        VERIFY_MENTIONS(refusalOf(WrittenCapture("orrery", "orrery.2").bytes()), "needs a newer Orrery");
        WrittenCapture idle;
        idle.close();
        VERIFY_MENTIONS(refusalOf(idle.bytes()), "no physics");
    }

    void chunksAreReadUnlessTheyAreCompressed() {
        const auto chunked = [](const std::string& compression) {
            WrittenCapture capture = sunk(60);
            const std::size_t start = WrittenCapture().bytes().size();
            const std::uint64_t size = capture.bytes().size() - start;
            const Fields head(std::uint64_t{0}, std::uint64_t{0}, size, 0U, compression, size);
            capture.bytes().insert(start, Fields(std::uint8_t{6}, head.bytes().size() + size, head).bytes());
            return capture;
        };
        VERIFY_NEAR(OpenedCapture(chunked("")).topAt(1), 4.5, 1e-9);
        VERIFY_MENTIONS(refusalOf(chunked("zstd").bytes()), "compressed");
    }

    void aGrowingFileIsFollowedAndKeepsTheUsersChanges() {
        WrittenCapture capture = sunk(30);
        OpenedCapture opened(capture, {.followsCaptures = true});
        const Scene edited = with(opened.loaded.scene, "/Capture/World/Ball:color=0,0,1");
        capture.body({3, "Late", 2});
        capture.step(0, {{3, {4, 1, 0}}});
        capture.sink(60);
        capture.saveTo(opened.path);

        const auto reader = footageOf(edited).reader;
        QVERIFY(!reader->isOutdated());
        QVERIFY(reader->advance(1) < 1 && reader->advance(1 << 20) == 1);
        Warnings warnings;
        const Scene fresh = must(sceneOfCapture(reader->footage()));
        const Scene grown = must(reimport(edited, idIn(edited, "/Capture"), fresh, warnings));
        QVERIFY(warnings.empty() && idIn(grown, ball) == idIn(edited, ball));
        QCOMPARE(grown.node(idIn(grown, ball)).get(attr::color), Vec3(0, 0, 1));
        QCOMPARE(grown.settings().get(attr::duration), 1.5);
        VERIFY_NEAR(Played(edited).position(ball, 1.5).y, 4.5, 1e-9);
        VERIFY_NEAR(Played(grown).position(ball, 1.5).y, 3.5, 1e-9);
        VERIFY_NEAR(Played(grown).position("/Capture/World/Late", 1), Vec3(4, 1, 0), 1e-9);

        capture.sink(30);
        capture.saveTo(opened.path);
        reader->advance(1 << 20);
        const Scene longer = must(withFootage(grown, idIn(grown, "/Capture"), reader->footage(), warnings));
        VERIFY_NEAR(Played(longer).position(ball, 2).y, 3, 1e-9);
        QVERIFY(warnings.empty());
    }

    void anOverwrittenFileGivesNoWrongAnswer() {
        OpenedCapture opened(sunk(60));
        auto other = WrittenCapture::ballOverFloor();
        for (int step = 0; step < 90; ++step)
            other.step(1.0 / 60, {{2, {0, 9, 0}}});
        QVERIFY(QFile(opened.path).resize(0));
        other.saveTo(opened.path);
        QVERIFY(footageOf(opened.loaded.scene).reader->isOutdated());
        must(opened.simulation().await(opened.playback(), 1));
        VERIFY_FAILS(runQuery(Moment::of(opened.simulation().playback(), 1), {}, noIndex), "has been overwritten");
    }

    void aSavedSceneFollowsItsCapture() {
        OpenedCapture opened(sunk(60));
        const QString level = opened.folder.filePath("level.orrery");
        SceneBuilder draft(with(opened.loaded.scene, "/Capture:position=30,0,0"));
        Node own("Own");
        own.set(attr::bodyType, toValue(BodyType::Dynamic));
        own.set(attr::colliderType, toValue(ColliderType::Sphere));
        draft.add(own);
        must(saveScene(must(draft.freeze()), level));

        QVERIFY(QFile::remove(opened.path));
        const LoadedScene without = must(openScene(level));
        VERIFY_MENTIONS(without.warnings, "cannot open the capture");
        VERIFY_NEAR(Played(without.scene).position(ball, 1), Vec3(30, 5, 0), 1e-9);

        sunk(120).saveTo(opened.path);
        Played again(must(openScene(level)).scene);
        VERIFY_NEAR(again.position(ball, 2), Vec3(30, 3, 0), 1e-9);
        VERIFY_NEAR(again.position("/Own", 2).y, -19.62, 0.1);
    }

    void aSceneReadsNoCaptureOutsideItsFolder() {
        OpenedCapture opened(sunk(60));
        const QTemporaryDir elsewhere;
        must(saveScene(opened.loaded.scene, elsewhere.filePath("level.orrery")));
        FileAccess access;
        const LoadedScene refused = must(openScene(elsewhere.filePath("level.orrery"), {.access = &access}));
        QCOMPARE(access.refused().size(), 1);
        VERIFY_NEAR(Played(refused.scene).position(ball, 1).y, 5, 1e-9);
        FileAccess allowing({opened.folder.path()});
        const LoadedScene allowed = must(openScene(elsewhere.filePath("level.orrery"), {.access = &allowing}));
        VERIFY_NEAR(Played(allowed.scene).position(ball, 1).y, 4, 1e-9);
    }

    void aForkKeepsTheLimitsOfAHingeThatHasTurnedRound() {
        WrittenCapture capture = sunk(60);
        capture.body({3, "Wheel", 2});
        capture.joint({1, "Axle", 3, 0, 2, {}, {{5, 5, 0}}, infinity, {{5, 6, 7, 1, 0, 100}}});
        capture.step(0, {{3, {5, 5, 0}}}, {}, {{1, 2 * std::numbers::pi, 0, 0, 1}});
        const OpenedCapture opened(capture);
        Played fork(must(forkOf(opened.playback(), 1)).scene);
        VERIFY_NEAR(fork.position("/Fork/World/Ball", 0.5).y, 4 - 0.5 - 1.25, 0.05);
        const auto axle = fork.at(2).jointStateOf(fork.occurrence("/Fork/World/Axle"));
        VERIFY_NEAR(axle.value().coordinates[AboutZ], 7 - 2 * std::numbers::pi, 0.01);
    }

    /// The file never changes.
    void formatOneKeepsItsMeaning() {
        const LoadedScene loaded = must(openScene(formatOne));
        QCOMPARE(loaded.warnings.size(), 2U);
        VERIFY_MENTIONS(loaded.warnings, "left out 1 soft body");
        Played played(loaded.scene);
        VERIFY_NEAR(played.position(ball, 0.125), Vec3(0, 4.875, 0), 1e-9);
        VERIFY_NEAR(played.position("/Capture/World/Props/Größe", 0.25), Vec3(3, 1, 0), 1e-9);
        VERIFY_NEAR(played.position("/Capture/Flat/Disc", 0.5), Vec3(1, 2, 0), 1e-9);
        QCOMPARE(loaded.scene.node(idIn(loaded.scene, "/Capture/World/Floor/Hinge")).get(attr::jointMaxAngle),
                 glm::degrees(1.0));
        QCOMPARE(loaded.scene.materialOf(loaded.scene.node(idIn(loaded.scene, "/Capture/World/Props/Größe"))).name,
                 "Oak");
        const Exercised found = exerciseCapture(formatOne).value();
        QVERIFY(found.events == 2 && found.logRows == 3);
    }

    void changedBytesNeverCrashIt() {
        const std::string original = must(readFile(formatOne)).toStdString();
        std::mt19937 random(1);
        int opened = 0;
        for (int trial = 0; trial < 300; ++trial) {
            WrittenCapture capture;
            capture.bytes() = original;
            for (int change = 0; change < 3; ++change)
                capture.bytes()[random() % original.size()] = static_cast<char>(random() % 3 == 0 ? 0xFF : random());
            const QTemporaryDir folder;
            opened += exerciseCapture(capture.saveTo(folder.filePath("run.mcap"))) ? 1 : 0;
        }
        QVERIFY(opened > 200);
    }
};

ORRERY_SUITE(CaptureFilesTest)

} // namespace orrery::test

#include "capture_files_test.moc"
