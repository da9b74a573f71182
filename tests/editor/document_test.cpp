#include "editor/document.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/transform.h"
#include "tests/authoring/random_edits.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "viewer/hierarchy/hierarchy_model.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

namespace orrery::test {
namespace {

struct OpenDocument {
    OpenDocument() { document.replace(sceneOf(twoWorldNodes)); }

    Result<Scene> ballAt(int height) const {
        return with(document.gestureStart(), fmt::format("/Earth/Ball:position=0,{},0", height));
    }
    double height() const { return document.scene().node(idIn(document.scene(), "/Earth/Ball")).get(attr::position).y; }
    std::string bytes() const { return writeScene(document.scene()); }

    Workspace workspace;
    Document document{workspace};
    QUndoStack& history = document.history();
};

/// Follows the version counters through a history.
class VersionWatch {
public:
    /// What is wrong with the counters of the next scene, if anything.
    std::string problemWith(const Scene& scene) {
        const auto [topology, geometry, material, assignment] = scene.versions();
        const Counters counters{topology, geometry, material, assignment};
        if (!std::ranges::equal(counters, std::exchange(last_, counters), std::greater_equal()))
            return "a counter went back";
        SceneBuilder draft(scene);
        draft.settings().attributes.reset(attr::duration); // No counter follows it.
        const std::string content = writeScene(must(draft.freeze()));
        return contents_.try_emplace(counters, content).first->second == content ? "" : "the counters repeated";
    }

private:
    using Counters = std::array<std::uint64_t, 4>;

    Counters last_{};
    std::map<Counters, std::string> contents_;
};

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void gestureIsOneStep() {
        OpenDocument open;
        open.workspace.playhead().setPlaying(true);
        open.document.beginGesture("Move");
        QVERIFY(!open.workspace.playhead().isPlaying());
        for (int height = 11; height <= 15; ++height) {
            open.document.preview(open.ballAt(height));
            QCOMPARE(open.height(), height);
        }
        open.document.endGesture();
        QCOMPARE(open.history.count(), 1);
        QCOMPARE(open.history.undoText(), "Move");
        open.history.undo();
        QCOMPARE(open.height(), 10);
        open.history.redo();
        QCOMPARE(open.height(), 15);
    }

    void cancelledOrIdleGestureLeavesNothing() {
        OpenDocument open;
        const std::string before = open.bytes();
        open.document.beginGesture("Move");
        open.document.preview(open.ballAt(11));
        open.document.cancelGesture();
        open.document.preview(open.ballAt(12));
        QCOMPARE(open.bytes(), before);

        open.document.beginGesture("Move");
        open.document.preview(open.ballAt(11));
        open.document.preview(open.ballAt(10));
        open.document.endGesture();
        QCOMPARE(open.history.count(), 0);
        QVERIFY(!open.document.isModified());
    }

    void undoEndsAGesture() {
        OpenDocument open;
        open.document.apply("Move", open.ballAt(11));
        open.document.beginGesture("Move");
        open.document.preview(open.ballAt(12));
        open.history.undo();
        QVERIFY(!open.document.isInGesture());
        QCOMPARE(open.height(), 10);
        open.history.redo();
        QCOMPARE(open.height(), 11);
    }

    void editDuringAGestureIsAStepOfItsOwn() {
        OpenDocument open;
        open.document.beginGesture("Move");
        open.document.preview(open.ballAt(11));
        open.document.apply("Type", open.ballAt(12));
        QCOMPARE(open.history.count(), 2);
        open.history.undo();
        QCOMPARE(open.height(), 11);
    }

    void refusedEditChangesNothing() {
        OpenDocument open;
        const QSignalSpy refused(&open.document, &Document::refused);
        const Result<Scene> refusal = fail("the mass must be positive");
        QVERIFY(!open.document.apply("Set mass", refusal));
        QCOMPARE(refused.size(), 1);
        QCOMPARE(refused.front().front().toString(), "The mass must be positive.");
        QVERIFY(open.document.apply("Move", open.ballAt(10)));
        QCOMPARE(open.history.count(), 0);
        QVERIFY(!open.document.isModified());

        open.document.beginGesture("Move");
        open.document.preview(open.ballAt(11));
        open.document.preview(refusal);
        QCOMPARE(open.height(), 11);
    }

    void modifiedMarkerFollowsUndo() {
        OpenDocument open;
        open.document.apply("Move", open.ballAt(11));
        QVERIFY(open.document.isModified());
        open.document.setSaved(open.document.revision());
        QVERIFY(!open.document.isModified());
        open.history.undo();
        QVERIFY(open.document.isModified());
        open.history.redo();
        QVERIFY(!open.document.isModified());

        open.history.undo();
        open.document.apply("Move", open.ballAt(12));
        QVERIFY2(open.document.isModified(), "as many steps as were saved, but others");
        open.document.replace({});
        QVERIFY(!open.document.isModified());
        QVERIFY(!open.history.canUndo());
    }

    void undoRestoresTheSelection() {
        OpenDocument open;
        const std::vector<Path> ball{pathIn(open.document.scene(), "/Moon/Ball")};
        open.workspace.selection().set(ball);
        open.document.apply("Delete", Result<Scene>(Scene()));
        QVERIFY(open.document.selection().empty());
        open.history.undo();
        QCOMPARE(open.document.selection(), ball);
    }

    void scrubbingNeverModifies() {
        OpenDocument open;
        open.document.setAutoKey(true);
        const std::string before = open.bytes();
        const Versions versions = open.document.scene().versions();
        QTRY_VERIFY(!open.workspace.isSimulating());
        for (const double time : {1.0, 4.0, 0.5, 0.0}) {
            open.workspace.playhead().seek(time);
            QVERIFY(open.workspace.moment()->isReady());
        }
        QCOMPARE(open.bytes(), before);
        QCOMPARE(open.document.scene().versions(), versions);
        QCOMPARE(open.history.count(), 0);
        QVERIFY(!open.document.isModified());
    }

    void playheadStaysThroughEditsAndUndo() {
        OpenDocument open;
        open.workspace.playhead().seek(2);
        open.document.apply("Move", open.ballAt(11));
        QCOMPARE(open.workspace.playhead().time(), 2);
        open.history.undo();
        QCOMPARE(open.workspace.playhead().time(), 2);
        open.document.replace(sceneOf(floorNode));
        QCOMPARE(open.workspace.playhead().time(), 0);
    }

    void randomHistoriesUndoExactly_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 1; seed <= 20; ++seed)
            QTest::addRow("seed %u", seed) << seed;
    }

    void randomHistoriesUndoExactly() {
        QFETCH(unsigned, seed);
        std::mt19937 random(seed);
        OpenDocument open;
        HierarchyModel model(open.workspace);
        const QAbstractItemModelTester tester(&model);
        VersionWatch versions;
        std::vector<std::string> bytesAtStep{open.bytes()};
        const auto step = [&] { return static_cast<std::size_t>(open.history.index()); };
        const auto edit = [&] { return randomEdit(open.document.gestureStart(), random).outcome; };

        for (int round = 0; round < 80; ++round) {
            const auto roll = open.workspace.occurrences().size() > 100 ? 0 : random() % 12;
            const Document::Revision before = open.document.revision();
            if (roll < 2) {
                open.history.undo();
            } else if (roll == 2) {
                open.history.redo();
            } else if (roll == 3) {
                open.workspace.setComponents(random() % 2 == 0 ? hierarchy::Components::Shown
                                                               : hierarchy::Components::Hidden);
                model.setFilter(std::array{"", "", "a", "BALL", "o"}[random() % 5]);
            } else if (roll == 4) {
                open.document.beginGesture("Drag");
                for (int move = 0; move < 3; ++move) {
                    open.document.preview(edit().map([](const Edited& edited) { return edited.scene; }));
                    QCOMPARE(versions.problemWith(open.document.scene()), "");
                }
                random() % 3 == 0 ? open.document.cancelGesture() : open.document.endGesture();
            } else {
                open.document.apply("Edit", edit());
            }
            if (roll > 3 && open.document.revision() != before) {
                bytesAtStep.resize(step());
                bytesAtStep.push_back(open.bytes());
            }

            QCOMPARE(open.bytes(), bytesAtStep.at(step()));
            QCOMPARE(versions.problemWith(open.document.scene()), "");
            QCOMPARE(open.document.isModified(), step() != 0);
            for (const Path& path : open.document.selection())
                QVERIFY(open.document.scene().contains(path));
        }

        while (open.history.canUndo()) {
            open.history.undo();
            QCOMPARE(open.bytes(), bytesAtStep.at(step()));
            QCOMPARE(versions.problemWith(open.document.scene()), "");
        }
        QVERIFY(!open.document.isModified());
        open.history.setIndex(open.history.count());
        QCOMPARE(open.bytes(), bytesAtStep.back());
    }
};

ORRERY_SUITE(DocumentTest)

} // namespace orrery::test

#include "document_test.moc"
