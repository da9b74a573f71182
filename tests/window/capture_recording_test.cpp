#include "editor/capture/recorded_program.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"
#include "tests/window/driver.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace orrery::test {

class CaptureRecordingTest : public QObject {
    Q_OBJECT

    /// Records a shell script in the user's folder.
    static void record(const Driver& user, const std::string& script) {
        user.folder().write("game.sh", script);
        user.choose({"File", "Record a Program"});
        QTRY_VERIFY(QApplication::activeModalWidget());
        const QWidget& dialog = *QApplication::activeModalWidget();
        user.find<QLineEdit>("Program", &dialog).setText("sh");
        user.find<QLineEdit>("Arguments", &dialog).setText("game.sh 'two words'");
        user.find<QLineEdit>("Working folder", &dialog).setText(user.folder().path(""));
        user.find<QLineEdit>("Capture", &dialog).setText("run");
        user.clickDialogButton("Record");
    }

private slots:
    void theFormReadsLikeAShellAndNamesWhatIsWrong() {
        const ScratchFolder folder;
        const QString game = folder.write("my game", "");
        VERIFY_FAILS(RecordForm{game}.request(), "is not executable");
        QVERIFY(QFile::setPermissions(game, QFile::ReadOwner | QFile::ExeOwner));
        const RecordRequest request = must(RecordForm{game, " a\\ b  \"it's\" '' $HOME"}.request());
        QCOMPARE(request.arguments, (QStringList{"a b", "it's", "", "$HOME"}));
        QCOMPARE(request.output, game + ".mcap");
        QCOMPARE(request.folder, QFileInfo(game).path());
        VERIFY_FAILS((RecordForm{game, "'open"}.request()), "not closed");
        VERIFY_FAILS((RecordForm{game, "", folder.path("gone")}.request()), "there is no folder");
        VERIFY_FAILS(RecordForm{"./nothing"}.request(), "there is no program");
    }

    void aProgramIsFollowedAndStopped() {
        const Driver user;
        auto capture = WrittenCapture::ballOverFloor();
        capture.sink(60);
        capture.saveTo(user.folder().path("first"));
        record(user, "echo got $1; mv first run.mcap; exec sleep 600");
        QTRY_COMPARE_WITH_TIMEOUT(user.time(), 1.0, 30'000);
        QTRY_COMPARE(user.find<QPlainTextEdit>("programOutput").toPlainText(), "got two words\n");
        capture.sink(60);
        capture.saveTo(user.folder().path("run.mcap"));
        QTRY_COMPARE(user.time(), 2.0);

        user.click(user.find<QPushButton>("Stop"));
        QTRY_VERIFY(user.find<QLabel>("programStatus").text().endsWith("was stopped."));
        QCOMPARE(user.notice("record"), "");
        QCOMPARE(RecordForm::remembered().arguments, "game.sh 'two words'");
    }

    void aProgramWithoutPhysicsIsExplainedAndTheSceneStays() {
        const Driver user(floorNode);
        WrittenCapture::ballOverFloor().saveTo(user.folder().path("run.mcap"));
        record(user, "exit 3");
        QTRY_VERIFY_WITH_TIMEOUT(!user.notice("record").empty(), 30'000);
        for (const char* part : {"status 3", "No physics"})
            QVERIFY2(user.notice("record").find(part) != std::string::npos, user.notice("record").c_str());
        QCOMPARE(user.scene().nodes().size(), 1U);
    }
};

ORRERY_SUITE(CaptureRecordingTest)

} // namespace orrery::test

#include "capture_recording_test.moc"
