#include "engine/io/scene_files.h"
#include "tests/editor/desk.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QSignalSpy>

#include <sys/resource.h>
#include <sys/stat.h>

namespace orrery::test {
namespace {

constexpr std::string_view triangleModel = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// A scene file whose reader waits until `deliver`, or the end of the test.
class SlowFile {
public:
    explicit SlowFile(QString path) : path_(std::move(path)) { mkfifo(qPrintable(path_), 0600); }
    ~SlowFile() { deliver(0); }

    const QString& path() const { return path_; }
    /// A read that is cancelled before it has started never opens the file.
    bool awaitReader() { return held_.open(QIODevice::WriteOnly); }
    void deliver(int x) {
        if (!std::exchange(isDelivered_, true))
            writeInPlace(path_, boxText(x));
        held_.close();
    }

private:
    QString path_;
    QFile held_{path_};
    bool isDelivered_ = false;
};

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> folder_;
    QString boxFile_;

private slots:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void init() {
        boxFile_ = folder_.emplace().write("box.orrery", boxText(1));
        QSettings().clear();
        QDir(RecoveryFile::folder()).removeRecursively();
    }

    void opensEditsAndSaves() {
        Desk desk;
        QCOMPARE(desk.files.displayName(), "Untitled");
        QVERIFY(desk.opens(boxFile_));
        QCOMPARE(desk.files.path(), boxFile_);
        QCOMPARE(desk.files.displayName(), "box.orrery");
        QVERIFY(!desk.document.isModified());

        desk.moveBox(2);
        const QSignalSpy saved(&desk.files, &DocumentFiles::saved);
        desk.files.save();
        QVERIFY(desk.files.isBusy());
        QTRY_COMPARE(saved.size(), 1);
        QVERIFY(!desk.document.isModified());
        QCOMPARE(xIn(boxFile_), 2);

        desk.files.newScene();
        QVERIFY(desk.document.scene().roots().empty());
        QVERIFY(desk.files.path().isEmpty());

        desk.files.chooseAndOpen();
        QVERIFY(desk.chooseFile(boxFile_));
        QTRY_COMPARE(desk.files.path(), boxFile_);
    }

    void examplesAndModelsHaveNoPath() {
        Desk desk;
        QVERIFY(DocumentFiles::examples().contains(":/examples/showcase.orrery"));
        for (const QString& path : DocumentFiles::examples() + QStringList{folder_->write("sail.obj", triangleModel)}) {
            QVERIFY(desk.opens(path));
            QVERIFY(desk.files.path().isEmpty());
            QVERIFY(!desk.document.isModified());
        }
        QCOMPARE(desk.files.displayName(), "sail");
        QCOMPARE(DocumentFiles::recentFiles(), {folder_->path("sail.obj")});
    }

    void overridesLeaveItModified() {
        Desk desk;
        desk.files.open(boxFile_, {"/Nothing:position=3,0,0"});
        QVERIFY(desk.becomesIdle());
        VERIFY_MENTIONS(desk.notice("file"), "Nothing");
        QVERIFY(desk.document.scene().roots().empty());

        desk.files.open(boxFile_, {"/Box:position=3,0,0"});
        QVERIFY(desk.becomesIdle());
        QCOMPARE(desk.x(), 3);
        QVERIFY(desk.document.isModified());
        QCOMPARE(desk.notice("file"), "");
    }

    void badInputLeavesTheSceneAlone() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        for (const QString& path : {folder_->path("absent.orrery"), folder_->write("torn.orrery", "{\"nod"),
                                    folder_->write("noise.glb", "not a model")}) {
            QVERIFY(!desk.opens(path));
            VERIFY_MENTIONS(desk.notice("file"), path.toStdString());
            desk.files.import(path);
            QVERIFY(desk.becomesIdle());
            VERIFY_MENTIONS(desk.notice("file"), path.toStdString());
        }
        QCOMPARE(desk.x(), 1);
        QCOMPARE(desk.files.path(), boxFile_);
        QCOMPARE(desk.document.history().count(), 0);
    }

    void manyWarningsAreCounted() {
        Desk desk;
        const auto text =
            sceneText(R"({"id": 1, "name": "Box", "a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "g": 1})");
        QVERIFY(desk.opens(folder_->write("odd.orrery", text)));
        VERIFY_MENTIONS(desk.notice("file"), "and 2 more");
        QCOMPARE(desk.notices.textOf("file").count('\n'), 6);
    }

    void slowOpenCanBeCancelled() {
        Desk desk;
        const SlowFile slow(folder_->path("slow.orrery"));
        desk.files.open(slow.path());
        QVERIFY(desk.press("Cancel"));
        QVERIFY(!desk.files.isBusy());
        QVERIFY(desk.shown<QPushButton>().isEmpty());
        QCOMPARE(desk.notice("file"), "");
    }

    void newerOpenSupersedesAnOlder() {
        Desk desk;
        SlowFile slow(folder_->path("slow.orrery"));
        const QSignalSpy opened(&desk.files, &DocumentFiles::opened);
        desk.files.open(slow.path());
        QVERIFY(slow.awaitReader());
        QVERIFY(desk.opens(boxFile_));
        slow.deliver(5);
        desk.moveBox(2);
        QTRY_COMPARE(autosaved(), QList<double>{2});
        QCOMPARE(opened.size(), 1);
        QVERIFY(desk.shown<QDialog>().isEmpty());
    }

    void editsDuringAnOpenAreAskedAbout() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        SlowFile slow(folder_->path("slow.orrery"));
        desk.files.open(slow.path());
        desk.moveBox(2);
        slow.deliver(5);
        QVERIFY(desk.press("Save"));
        QTRY_COMPARE(desk.x(), 5);
        QCOMPARE(xIn(boxFile_), 2);
    }

    void destructionFinishesSavesAndDropsReads() {
        bool isCalledBack = false;
        {
            Desk desk;
            desk.files.import(folder_->write("sail.obj", triangleModel));
            desk.moveBox(2);
            desk.files.saveTo(boxFile_, [&] { isCalledBack = true; });
        }
        QCoreApplication::processEvents();
        QCOMPARE(xIn(boxFile_), 2);
        QVERIFY(!isCalledBack);
    }

    void importIsOneSelectedStep() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        const QSignalSpy imported(&desk.files, &DocumentFiles::imported);
        desk.files.chooseAndImport();
        QVERIFY(desk.chooseFile(folder_->write("sail.obj", triangleModel)));
        QTRY_COMPARE(imported.size(), 1);
        QCOMPARE(desk.document.selection(), std::vector<Path>{Path{desk.document.scene().roots()[1]}});
        desk.document.history().undo();
        QCOMPARE(desk.document.scene().roots().size(), 1U);
        QVERIFY(!desk.document.isModified());
    }

    void dropsOpenOrImport() {
        Desk desk;
        const QString sail = folder_->write("sail.obj", triangleModel);
        desk.files.dropped({sail, folder_->write("flag.obj", triangleModel)});
        QVERIFY(desk.becomesIdle());
        QCOMPARE(desk.files.displayName(), "sail");
        QCOMPARE(desk.document.scene().roots().size(), 2U);
        QCOMPARE(desk.document.history().count(), 1);

        desk.files.dropped({boxFile_});
        QVERIFY(desk.press("Discard"));
        QTRY_COMPARE(desk.files.path(), boxFile_);
        desk.files.dropped({sail});
        QTRY_COMPARE(desk.document.scene().roots().size(), 2U);
        QCOMPARE(desk.files.path(), boxFile_);
    }

    void promptSavesDiscardsOrCancels() {
        Desk desk;
        int closings = 0;
        const auto close = [&] { desk.files.confirmDiscard([&] { ++closings; }); };
        const QString file = folder_->write("<b>box.orrery", boxText(1));
        QVERIFY(desk.opens(file));
        close();
        QCOMPARE(closings, 1);

        desk.moveBox(2);
        close();
        close();
        QCOMPARE(desk.shown<QMessageBox>().size(), 1);
        QCOMPARE(desk.shown<QMessageBox>().front()->textFormat(), Qt::PlainText);
        QCOMPARE(desk.shown<QMessageBox>().front()->windowModality(), Qt::WindowModal);
        QVERIFY(desk.press("Cancel"));
        QCOMPARE(closings, 1);

        close();
        QVERIFY(desk.press("Discard"));
        QCOMPARE(closings, 2);
        QCOMPARE(xIn(file), 1);

        close();
        QVERIFY(desk.press("Save"));
        QTRY_COMPARE(closings, 3);
        QCOMPARE(xIn(file), 2);

        desk.moveBox(3);
        desk.files.save();
        close();
        QVERIFY(desk.shown<QDialog>().isEmpty());
        QTRY_COMPARE(closings, 4);
    }

    void saveAsAddsTheSuffix() {
        Desk desk;
        desk.moveBox(2);
        desk.files.save();
        QVERIFY(desk.chooseFile(folder_->path("wall")));
        QTRY_COMPARE(desk.files.path(), folder_->path("wall.orrery"));

        desk.files.saveAs();
        QVERIFY(desk.chooseFile(folder_->path("wall v1.2")));
        QTRY_COMPARE(desk.files.path(), folder_->path("wall v1.2.orrery"));

        desk.files.saveAs();
        QVERIFY(desk.chooseFile(folder_->path("wall v1.2")));
        QVERIFY2(!desk.files.isBusy(), "a file is never replaced unasked");
        QCOMPARE(desk.shown<QFileDialog>().size(), 1);
    }

    void failedSaveKeepsTheOldFile() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.moveBox(2);
        bool isClosed = false;
        desk.files.confirmDiscard([&] { isClosed = true; });

        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit noRoom{16, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &noRoom);
        const bool hasTried = desk.press("Save") && desk.becomesIdle();
        setrlimit(RLIMIT_FSIZE, &usual);

        QVERIFY(hasTried);
        VERIFY_MENTIONS(desk.notice("file"), "too large");
        QCOMPARE(folder_->read("box.orrery"), boxText(1));
        QCOMPARE(folder_->names(), {"box.orrery"});
        QVERIFY(desk.document.isModified());
        QVERIFY(!isClosed);

        desk.files.saveTo(folder_->path("absent/box.orrery"));
        QVERIFY(desk.becomesIdle());
        VERIFY_MENTIONS(desk.notice("file"), "absent/box.orrery");
        QCOMPARE(desk.files.path(), boxFile_);
    }

    void savesAreInOrderAndLaterEditsStayModified() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        const QString copy = folder_->path("copy.orrery");
        desk.moveBox(2);
        desk.files.saveTo(copy);
        desk.moveBox(3);
        desk.files.save();
        desk.moveBox(4);
        QVERIFY(desk.becomesIdle());
        QCOMPARE(xIn(boxFile_), 1);
        QCOMPARE(xIn(copy), 3);
        QVERIFY(desk.document.isModified());
        desk.document.history().undo();
        QVERIFY(!desk.document.isModified());
    }

    void remembersTenFiles() {
        Desk desk;
        const auto numbered = [this](int number) { return folder_->path(QString("%1.orrery").arg(number)); };
        for (int number = 1; number <= 12; ++number)
            desk.files.saveTo(numbered(number));
        QVERIFY(desk.becomesIdle());
        QVERIFY(desk.opens(numbered(5)));
        QStringList expected;
        for (const int number : {5, 12, 11, 10, 9, 8, 7, 6, 4, 3})
            expected.push_back(numbered(number));
        QCOMPARE(DocumentFiles::recentFiles(), expected);
    }

    void revertIsOneStep() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.moveBox(2);
        desk.workspace.playhead().seek(1.5);
        const QSignalSpy replaced(&desk.workspace, &Workspace::sceneReplaced);
        desk.files.revert();
        QTRY_COMPARE(desk.x(), 1);
        QVERIFY(!desk.document.isModified());
        QCOMPARE(desk.workspace.playhead().time(), 1.5);
        QVERIFY(replaced.isEmpty());
        desk.document.history().undo();
        QCOMPARE(desk.x(), 2);
        QVERIFY(desk.document.isModified());
    }

    void offersToReloadWhatChangedOnDisk() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        for (const int x : {20, 300}) {
            folder_->write("box.orrery", boxText(x));
            QVERIFY(desk.press("Reload"));
            QTRY_COMPARE(desk.x(), x);
            QVERIFY(!desk.document.isModified());
        }

        writeInPlace(boxFile_, boxText(4000));
        QTRY_VERIFY(!desk.notice("disk").empty());
        QVERIFY(!desk.notices.textOf("disk").contains("unsaved"));
        desk.moveBox(5);
        VERIFY_MENTIONS(desk.notice("disk"), "discards your unsaved changes");
        QVERIFY(desk.press("Reload"));
        QTRY_COMPARE(desk.x(), 4000);
        desk.document.history().undo();
        QCOMPARE(desk.x(), 5);
    }

    void ownSaveIsNoChangeOnDisk() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.moveBox(2);
        desk.files.save();
        QVERIFY(desk.becomesIdle());
        desk.moveBox(3);
        QTRY_COMPARE(autosaved(), QList<double>{3}); // The watcher is quicker than this.
        QCOMPARE(desk.notice("disk"), "");
    }

    void deletedFileMakesItModified() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        QVERIFY(QFile::remove(boxFile_));
        QTRY_VERIFY(desk.document.isModified());
        VERIFY_MENTIONS(desk.notice("disk"), "deleted");
        QTRY_COMPARE(autosaved(), QList<double>{1});

        folder_->write("box.orrery", boxText(2));
        QVERIFY(desk.press("Reload"));
        QTRY_VERIFY(!desk.document.isModified());
    }
};

ORRERY_SUITE(FilesTest)

} // namespace orrery::test

#include "files_test.moc"
