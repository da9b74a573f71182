#include "editor/files/file_grants.h"
#include "editor/models/model_sources.h"
#include "editor/script/followed_scripts.h"
#include "engine/authoring/animation/keys.h"
#include "engine/io/files/file_stream.h"
#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/edits.h"
#include "tests/editor/desk.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"
#include "viewer/background_jobs.h"

#include <QMessageBox>
#include <QSettings>

namespace orrery::test {
namespace {

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl A\nf 1 2 3\n";

std::string scripted(std::string_view file) {
    return sceneText(
        fmt::format(R"({{"id": 1, "name": "Box", "script": {{"source": "-- saved", "file": "{}"}}}})", file));
}

struct FullDesk : Desk {
    FullDesk() {
        QObject::connect(&files, &DocumentFiles::changed, &followed, [this] { followed.setFolder(files.home()); });
    }

    std::string source() const { return document.scene().node(idIn(document.scene(), "/Box")).get(attr::scriptSource); }
    std::string question() const {
        const auto boxes = shown<QMessageBox>();
        return boxes.isEmpty() ? "" : boxes.front()->text().toStdString();
    }

    FollowedScripts followed{document, notices, files.grants()};
    BackgroundJobs jobs{notices};
    ModelSources sources{document, notices, jobs, files.grants(), window};
};

} // namespace

/// Work is not lost to another window's save, and files are not read without the user's leave.
class SafetyTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;
    QString boxFile_;

private slots:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void init() {
        folder_ = {};
        boxFile_ = folder_.write("box.orrery", boxText(1));
        QSettings().clear();
        QDir(RecoveryFile::folder()).removeRecursively();
    }

    void savingAsksAboutAChangeFromElsewhere() {
        Desk mine;
        Desk other;
        QVERIFY(mine.opens(boxFile_) && other.opens(boxFile_));
        other.moveBox(2);
        other.files.save();
        QVERIFY(other.becomesIdle());
        mine.moveBox(3);

        bool isSaved = false;
        mine.files.save([&] { isSaved = true; });
        QVERIFY(mine.press("Cancel"));
        QVERIFY(!isSaved && mine.document.isModified());
        QCOMPARE(xIn(boxFile_), 2);

        folder_.write("box (2).orrery", boxText(9));
        mine.files.save([&] { isSaved = true; });
        QVERIFY(mine.press("Keep Both"));
        QTRY_VERIFY(isSaved);
        QCOMPARE(mine.files.path(), folder_.path("box (3).orrery"));
        QCOMPARE(QList({xIn(boxFile_), xIn(folder_.path("box (2).orrery")), xIn(mine.files.path())}),
                 QList({2.0, 9.0, 3.0}));
    }

    void overwritingCoversOnlyTheVersionThatWasAskedAbout() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.moveBox(3);
        writeInPlace(boxFile_, boxText(20));
        desk.files.save();
        QTRY_COMPARE(desk.shown<QMessageBox>().size(), 1);
        writeInPlace(boxFile_, boxText(300));
        QVERIFY(desk.press("Overwrite") && desk.becomesIdle());
        QCOMPARE(xIn(boxFile_), 300);
        QVERIFY(desk.press("Overwrite") && desk.becomesIdle());
        QCOMPARE(xIn(boxFile_), 3);

        for (const int x : {4, 5}) {
            desk.moveBox(x);
            desk.files.save();
        }
        QTRY_COMPARE(xIn(boxFile_), 5);
    }

    void recoveredWorkIsPrivateAndKeepsItsScriptAndItsBase() {
        folder_.write("ai.lua", "-- mine");
        const QString file = folder_.write("s.orrery", scripted("ai.lua"));
        const Origin origin{file, "s.orrery", FileStamp::of(file), folder_.path(".")};
        must(RecoveryFile().write(must(readScene(scripted("ai.lua"))).scene, origin));
        for (const QFileInfo& copy : inRecoveryFolder() + QFileInfoList{QFileInfo(RecoveryFile::folder())})
            QVERIFY(!copy.permission(QFile::ReadGroup) && !copy.permission(QFile::ReadOther));
        writeInPlace(RecoveryFile::folder() + "/ai.lua", "-- planted");
        writeInPlace(file, boxText(8));

        FullDesk desk;
        desk.files.offerRecovery();
        QVERIFY(desk.press("Recover") && desk.becomesIdle());
        QTRY_COMPARE(desk.source(), "-- mine");
        desk.files.save();
        QVERIFY(desk.press("Keep Both") && desk.becomesIdle());
        QCOMPARE(xIn(file), 8);
        VERIFY_MENTIONS(folder_.read("s (2).orrery"), R"("ai.lua")");
    }

    void theOpenSceneAndItsModelsAreNotExportedOver() {
        const QString model = folder_.write("m.obj", triangle);
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.files.import(model);
        QVERIFY(desk.becomesIdle());
        VERIFY_FAILS(checkWritable(boxFile_), "would destroy");
        VERIFY_FAILS(checkWritable(model), "would destroy");
        desk.files.newScene();
        QVERIFY(desk.press("Discard"));
        QTRY_VERIFY(checkWritable(boxFile_) && checkWritable(model));
    }

    void savingElsewhereKeepsFollowingTheSameScript() {
        folder_.write("a/ai.lua", "-- one");
        folder_.write("b/ai.lua", "-- of another project");
        {
            FullDesk desk;
            QVERIFY(desk.opens(folder_.write("a/s.orrery", scripted("ai.lua"))));
            desk.files.saveTo(folder_.path("b/s.orrery"));
            QVERIFY(desk.becomesIdle());
            folder_.write("a/ai.lua", "-- two");
            QTRY_COMPARE(desk.source(), "-- two");
        }
        FullDesk desk;
        QVERIFY(desk.opens(folder_.path("b/s.orrery")));
        QCOMPARE(desk.source(), "-- two");
    }

    void anAnswerIsRememberedForOneScene_data() {
        QTest::addColumn<QString>("answer");
        QTest::addColumn<QString>("source");
        QTest::newRow("yes") << "Allow" << "-- secret";
        QTest::newRow("no") << "Don’t Allow" << "-- saved";
    }

    void anAnswerIsRememberedForOneScene() {
        QFETCH(const QString, answer);
        QFETCH(const QString, source);
        folder_.write("private/keys.lua", "-- secret");
        const QString file = folder_.write("home/s.orrery", scripted("../private/keys.lua"));
        {
            FullDesk desk;
            desk.files.open(file);
            QTRY_VERIFY(!desk.question().empty());
            VERIFY_MENTIONS(desk.question(), "private/keys.lua");
            QVERIFY(desk.press(answer) && desk.becomesIdle());
            QCOMPARE(desk.source(), source.toStdString());
        }
        FullDesk desk;
        QVERIFY(desk.opens(file));
        QCOMPARE(desk.source(), source.toStdString());

        desk.files.grants().forget(desk.document.scene());
        QVERIFY(desk.press("Allow"));
        QTRY_COMPARE(desk.source(), "-- secret");

        desk.document.setSaved(desk.document.revision());
        desk.files.open(folder_.write("home/other.orrery", scripted("../private/keys.lua")));
        QVERIFY(desk.press("Don’t Allow") && desk.becomesIdle());
        VERIFY_MENTIONS(desk.notice("file"), "Reset File Permissions");
        QCOMPARE(desk.source(), "-- saved");
    }

    void aPastedScriptIsNotFollowedUnasked() {
        const QString secret = folder_.write("private/keys.lua", "-- secret");
        FullDesk desk;
        desk.document.apply("Paste", Result<Scene>(must(readScene(scripted(secret.toStdString()))).scene));
        QVERIFY(desk.press("Don’t Allow"));
        QTRY_VERIFY(!desk.notice("follow").empty());
        QCOMPARE(desk.source(), "-- saved");

        desk.followed.follow(NodeId{1}, secret);
        QTRY_COMPARE(desk.source(), "-- secret");
    }

    void aModelAsksForItsCompanions() {
        folder_.write("private/m.mtl", "newmtl A\nKd 0.25 0.25 0.25\n");
        FullDesk desk;
        desk.files.import(folder_.write("home/m.obj", fmt::format("mtllib ../private/m.mtl\n{}", triangle)));
        QVERIFY(desk.press("Allow") && desk.becomesIdle());
        VERIFY_MENTIONS(writeScene(desk.document.scene()), "0.25");

        desk.files.saveTo(folder_.write("project/s.orrery", ""));
        QVERIFY(desk.becomesIdle());
        FullDesk later;
        QVERIFY(later.opens(folder_.path("project/s.orrery")));
        const Node& top = later.document.scene().node(later.document.scene().roots().front());
        later.sources.reimport({{top.id, ModelSource::of(top)}});
        QTRY_COMPARE_WITH_TIMEOUT(later.notice(ModelSources::jobTopic), "Nothing has changed in m.obj.", 20'000);
    }

    void aRefusalThatKeptAModelOutCanBeTakenBack() {
        folder_.write("private/m.bin", std::string(36, '\0'));
        const QString model = folder_.write("home/m.gltf", R"({"asset": {"version": "2.0"},
            "buffers": [{"uri": "../private/m.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}]})");
        FullDesk desk;
        desk.files.import(model);
        QVERIFY(desk.press("Don’t Allow") && desk.becomesIdle());
        VERIFY_MENTIONS(desk.notice("file"), "Reset File Permissions");
        QVERIFY(desk.document.scene().roots().empty());

        desk.files.grants().forget(desk.document.scene());
        desk.files.import(model);
        QVERIFY(desk.press("Allow") && desk.becomesIdle());
        QCOMPARE(desk.document.scene().roots().size(), 1U);

        desk.files.grants().forget(desk.document.scene());
        const Node& top = desk.document.scene().node(desk.document.scene().roots().front());
        desk.sources.reimport({{top.id, ModelSource::of(top)}});
        QVERIFY(desk.press("Don’t Allow"));
        VERIFY_MENTIONS(desk.notice(ModelSources::jobTopic), "Reset File Permissions");
        QCOMPARE(desk.notice(ModelSources::jobTopic).find("--allow"), std::string::npos);
    }

    void reimportAsksAboutAModelThatTheUserNeverPicked() {
        folder_.write("private/part.obj", triangle);
        FullDesk desk;
        QVERIFY(desk.opens(
            folder_.write("home/s.orrery", sceneText(R"({"id": 1, "source": {"file": "../private/part.obj"}})"))));
        desk.sources.reimport({{NodeId{1}, ModelSource::of(desk.document.scene().node(NodeId{1}))}});
        QVERIFY(desk.press("Don’t Allow"));
        VERIFY_MENTIONS(desk.notice(ModelSources::jobTopic), "part.obj is outside");
        QVERIFY(!desk.jobs.isRunning(ModelSources::jobTopic) && !desk.document.isModified());
    }

    void theHistoryStaysWithinItsBudget() {
        constexpr std::size_t bytesOfStep = 100'000;
        Workspace workspace;
        Document document(workspace, 10 * bytesOfStep);
        document.replace(boxAt(0));
        const auto write = [&](char letter, std::size_t bytes) {
            document.apply("Write", setAttribute(document.scene(), NodeId{1}, attr::scriptSource,
                                                 "--" + std::string(bytes, letter)));
        };
        const auto letter = [&] { return document.scene().node(NodeId{1}).get(attr::scriptSource).back(); };
        QUndoStack& history = document.history();
        for (char next = 'a'; next <= 'z'; ++next) {
            write(next, bytesOfStep);
            QVERIFY(history.count() <= 10 && history.count() >= std::min(next - 'a' + 1, 6));
        }
        for (char expected = 'y'; history.canUndo(); --expected) {
            history.undo();
            QCOMPARE(letter(), expected);
        }
        QVERIFY(document.isModified());
        history.setIndex(history.count());
        QCOMPARE(letter(), 'z');

        write('A', 20 * bytesOfStep);
        write('B', 1);
        QCOMPARE(history.count(), 1);
        history.undo();
        QCOMPARE(letter(), 'A');
    }

    void keysAddedToALongTrackCostLittleUndo() {
        constexpr std::size_t keys = 20'000;
        constexpr int added = 100;
        std::vector<Key> ramp;
        for (std::size_t index = 0; index < keys; ++index)
            ramp.push_back({static_cast<double>(index) / 100, Vec3(static_cast<double>(index))});
        SceneBuilder first;
        const std::array mover{first.add(Node("Mover"))};
        first.edit(mover[0]).editTrack(attr::position).keys = KeyList(std::move(ramp));

        Workspace workspace;
        Document document(workspace, 5 * keys * sizeof(Key)); // Five whole copies.
        document.replace(must(first.freeze()));
        for (int step = 0; step < added; ++step)
            document.apply("Key", must(toggleKey(document.scene(), mover, attr::position, step * 2 + 0.005)).scene);
        const auto count = [&] { return document.scene().node(mover[0]).track(attr::position)->keys.size(); };
        QCOMPARE(count(), keys + added);
        QCOMPARE(document.history().count(), added);
        document.history().setIndex(0);
        QCOMPARE(count(), keys);
    }
};

ORRERY_SUITE(SafetyTest)

} // namespace orrery::test

#include "safety_test.moc"
