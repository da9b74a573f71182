#include "editor/files/recovery_file.h"
#include "tests/editor/desk.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace orrery::test {
namespace {

void leaveOrphan(int x, const Origin& origin) {
    RecoveryFile file;
    must(file.write(boxAt(x), origin));
    QFile scene(file.scenePath());
    QVERIFY(scene.open(QIODevice::ReadWrite));
    QVERIFY(scene.setFileTime(QDateTime::fromSecsSinceEpoch(1'000'000'000 + x), QFile::FileModificationTime));
}

} // namespace

class RecoveryTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> folder_;
    QString boxFile_;

    [[noreturn]] static void editUntilKilled(const QString& file) {
        qputenv("XDG_DATA_HOME", qgetenv("ORRERY_TEST_DATA_HOME"));
        Desk desk;
        if (desk.opens(file))
            desk.moveBox(7);
        QTest::qWait(60'000);
        std::_Exit(1);
    }

private slots:
    void initTestCase() { QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void init() {
        boxFile_ = folder_.emplace().write("box.orrery", boxText(1));
        QDir(RecoveryFile::folder()).removeRecursively();
    }

    void autosaveIsNotPostponedByALongGesture() {
        Desk desk;
        QVERIFY(desk.opens(boxFile_));
        desk.document.beginGesture("Move");
        QTimer dragging;
        connect(&dragging, &QTimer::timeout, this, [&, x = 1]() mutable { desk.document.preview(boxAt(++x)); });
        dragging.start(20);
        QTRY_COMPARE(autosaved().size(), 1);
        dragging.stop();
        QTRY_COMPARE(autosaved(), QList<double>{desk.x()});
        desk.document.cancelGesture();
        QTRY_VERIFY(inRecoveryFolder().isEmpty());
    }

    void recoveryFileLastsAsLongAsTheChanges() {
        {
            Desk desk;
            desk.moveBox(2);
            QTRY_COMPARE(autosaved(), QList<double>{2});
            desk.files.saveTo(boxFile_);
            QTRY_VERIFY(inRecoveryFolder().isEmpty());

            desk.moveBox(3);
            desk.files.open(folder_->path("absent.orrery"));
            QVERIFY(desk.press("Discard"));
            QVERIFY(desk.becomesIdle());
            QTRY_COMPARE(autosaved(), QList<double>{3});
            desk.files.newScene();
            QVERIFY(desk.press("Discard"));
            QTRY_VERIFY(inRecoveryFolder().isEmpty());

            desk.moveBox(4);
            QTRY_COMPARE(autosaved(), QList<double>{4});
        }
        QVERIFY(inRecoveryFolder().isEmpty());
    }

    void failingAutosaveIsReportedOnce() {
        QVERIFY(QDir().mkpath(QFileInfo(RecoveryFile::folder()).path()));
        must(writeFileAtomically(RecoveryFile::folder(), "in the way"));
        const auto cleanUp = qScopeGuard([] { QFile::remove(RecoveryFile::folder()); });
        Desk desk;
        desk.moveBox(2);
        QTRY_VERIFY(desk.notices.textOf("autosave").contains(RecoveryFile::folder()));
        desk.notices.withdraw("autosave");

        // Two more windows, one after the other, take longer to fail than the second attempt of the first.
        desk.moveBox(3);
        for (int round = 0; round < 2; ++round) {
            Desk other;
            other.moveBox(4);
            QTRY_VERIFY(!other.notice("autosave").empty());
        }
        QCOMPARE(desk.notice("autosave"), "");

        QVERIFY(QFile::remove(RecoveryFile::folder()));
        desk.moveBox(5);
        QTRY_COMPARE(autosaved(), QList<double>{5});
    }

    void recoversFromAKilledProcess() {
        if (qEnvironmentVariableIsSet("ORRERY_TEST_VICTIM"))
            editUntilKilled(qEnvironmentVariable("ORRERY_TEST_VICTIM"));

        auto environment = QProcessEnvironment::systemEnvironment();
        environment.insert("ORRERY_TEST_VICTIM", boxFile_);
        environment.insert("ORRERY_TEST_DATA_HOME", qEnvironmentVariable("XDG_DATA_HOME"));
        environment.insert("TMPDIR", folder_->path("."));
        QProcess victim;
        victim.setProcessEnvironment(environment);
        victim.start(QCoreApplication::applicationFilePath(), {"editor/recovery", QTest::currentTestFunction()});
        QTRY_COMPARE_WITH_TIMEOUT(autosaved(), QList<double>{7}, 30'000);
        QVERIFY2(findOrphans().empty(), "the work of a running window is not offered");
        victim.kill();
        QVERIFY(victim.waitForFinished());

        Desk desk;
        desk.files.offerRecovery();
        QVERIFY(desk.press("Recover"));
        QVERIFY(desk.becomesIdle());
        QCOMPARE(desk.x(), 7);
        QCOMPARE(desk.files.path(), boxFile_);
        QVERIFY(desk.document.isModified());
        QCOMPARE(autosaved(), QList<double>{7});
        QVERIFY(findOrphans().empty());

        desk.moveBox(8);
        QTRY_COMPARE(autosaved(), QList<double>{8});
        desk.files.save();
        QTRY_VERIFY(inRecoveryFolder().isEmpty());
        QCOMPARE(xIn(boxFile_), 8);
    }

    void offersThreeOrphansAtATime() {
        for (int x = 1; x <= 4; ++x)
            leaveOrphan(x, {{}, QString("Draft %1").arg(x)});
        {
            Desk desk;
            desk.files.offerRecovery();
            QTRY_COMPARE(desk.shown<QPushButton>().size(), 6);
            VERIFY_MENTIONS(desk.notice("recovery 1"), "Draft 4");
            VERIFY_MENTIONS(desk.notice("recovery 3"), "Draft 2");
            QVERIFY(desk.press("Discard"));
            VERIFY_MENTIONS(desk.notice("recovery 1"), "Draft 1");
            desk.notices.withdraw("recovery 2");
        }
        QCOMPARE(autosaved(), (QList<double>{1, 2, 3}));
    }

    void onlyOneWindowRecoversAnOrphan() {
        leaveOrphan(2, {boxFile_, "box.orrery"});
        Desk first;
        Desk second;
        for (Desk* desk : {&first, &second}) {
            desk->files.offerRecovery();
            QTRY_VERIFY(desk->notices.textOf("recovery 1").contains("has changed since"));
        }
        for (Desk* desk : {&first, &second})
            QVERIFY(desk->press("Recover") && desk->becomesIdle());
        QCOMPARE(first.x(), 2);
        VERIFY_MENTIONS(second.notice("file"), "window has recovered");
    }

    void damagedOrphanIsKept() {
        leaveOrphan(2, {});
        const QString file = inRecoveryFolder("*.orrery").front().filePath();
        writeInPlace(file, "{\"nod");
        Desk desk;
        desk.files.offerRecovery();
        QVERIFY(desk.press("Recover"));
        QVERIFY(desk.becomesIdle());
        VERIFY_MENTIONS(desk.notice("file"), file.toStdString());
        QVERIFY(QFile::exists(file));
    }
};

ORRERY_SUITE(RecoveryTest)

} // namespace orrery::test

#include "recovery_test.moc"
