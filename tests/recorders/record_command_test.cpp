#include "tests/recorders/recording.h"
#include "tests/support/suite.h"

#include <csignal>

namespace orrery::test {

class RecordCommandTest : public QObject, RecordedPrograms {
    Q_OBJECT

    /// Gives what the program prints before it waits, a second into its fall.
    std::string startWaiting(QProcess& process, const QString& flags) const {
        prepare(process, "exec orrery record -o out.mcap " + flags + " -- bullet_scenes wait");
        process.start();
        process.waitForReadyRead(60'000);
        return process.readAllStandardOutput().toStdString();
    }

private slots:
    void init() { QFile::remove(folder_.path("out.mcap")); }

    void theProgramBehavesAsWithoutIt_data() {
        QTest::addColumn<QString>("command");
        QTest::newRow("wrappers") << "nice env A=1 sh -c 'cd / && bullet64_scenes fall; true'";
        QTest::newRow("fork") << "bullet_scenes fork";
    }

    void theProgramBehavesAsWithoutIt() {
        QFETCH(QString, command);
        QCOMPARE(disagreements(record(command)), "");
        QCOMPARE(run("tree out.mcap").errors, "");
        VERIFY_NEAR(duration(), 2, 1e-6);
    }

    void argumentsInputSignalsAndStatusAreTheProgramsOwn() {
        const QString probe = "sh -c 'cat; printf \"<%s>\" \"$@\"; grep -E \"Sig(Blk|Ign)\" /proc/self/status; exit 3' "
                              "sh '[a,b]' '' -- --help tree ++";
        const Outcome outcome = shell("trap '' HUP; echo in | orrery record -o out.mcap -- " + probe);
        QCOMPARE(outcome.status, 3);
        VERIFY_MENTIONS(outcome.output, "in\n<[a,b]><><--><--help><tree><++>");
        QCOMPARE(outcome.output, shell("trap '' HUP; echo in | " + probe).output);
    }

    void aKilledProgramLeavesEveryStep() {
        const Outcome outcome = shell("orrery record -o out.mcap -- bullet_scenes crash");
        QCOMPARE(outcome.status, 128 + SIGKILL);
        QCOMPARE(disagreements(outcome.output), "");
    }

    void theCaptureCanBeReadMeanwhileAndSignalsArePassedOn() {
        QProcess process;
        const std::string wrong = disagreements(startWaiting(process, ""));
        process.terminate();
        QCOMPARE(outcomeOf(process).status, 128 + SIGTERM);
        QCOMPARE(wrong, "");
    }

    void theLastSecondsSurviveACrash() {
        const Outcome outcome = shell("orrery record -o out.mcap --last 0.25 -- bullet_scenes crash");
        QCOMPARE(outcome.status, 128 + SIGKILL);
        QCOMPARE(run("tree out.mcap").errors, "");
        VERIFY_NEAR(duration(), 0.25, 1e-6);
        QCOMPARE(disagreements(QString::fromStdString(outcome.output).replace("\t1\t", "\t0.25\t").toStdString()), "");
    }

    void theLastSecondsAreWrittenWhenAsked() {
        QProcess process;
        startWaiting(process, "--last 0.5");
        const bool wasThereBefore = QFile::exists(folder_.path("out.mcap"));
        kill(static_cast<pid_t>(process.processId()), SIGUSR1);
        const bool isWritten = QTest::qWaitFor([&] { return QFile::exists(folder_.path("out.mcap")); }, 60'000);
        process.terminate();
        QCOMPARE(outcomeOf(process).status, 128 + SIGTERM);
        QVERIFY(!wasThereBefore && isWritten);
    }

    void onlyTheFirstProcessWithPhysicsIsRecorded() {
        const Outcome outcome = shell("orrery record -o out.mcap -- sh -c 'bullet_scenes fall; box2d_scenes'");
        QCOMPARE(outcome.status, 0);
        VERIFY_MENTIONS(outcome.errors, "box2d_scenes was not recorded");
        QCOMPARE(ask("simulate out.mcap")["worlds"].size(), 1U);
    }

    void aRecordingThatStopsLeavesTheProgramAlone() {
        const Outcome limited = shell("ulimit -f 10; orrery record -o out.mcap -- bullet_scenes fall");
        QCOMPARE(limited.output, outputOf("bullet_scenes fall"));
        VERIFY_MENTIONS(limited.errors, "stopped early: File too large");
        QVERIFY(limited.status == 0 && duration() > 0.25);

        const Outcome closed = shell("orrery record -o out.mcap -- bullet_scenes close");
        VERIFY_MENTIONS(closed.errors, "the program closed its file");
        QCOMPARE(disagreements(closed.output), "");
        QCOMPARE(folder_.read("own.txt"), "");
    }

    void anUnknownVersionRunsUnrecorded() {
        outputOf("mkdir other && known=$(ldd $BUILD/recorded/bullet_scenes | grep -o '/[^ ]*BulletCollision[^ ]*') && "
                 "cp $known other/libBulletCollision.so.9.99 && ln -s libBulletCollision.so.9.99 other/${known##*/}");
        const Outcome outcome = shell("LD_LIBRARY_PATH=other orrery record -o out.mcap -- bullet_scenes queries");
        QCOMPARE(outcome.output, outputOf("bullet_scenes queries"));
        VERIFY_MENTIONS(outcome.errors, "libBulletCollision.so.9.99");
        VERIFY_MENTIONS(outcome.errors, "that the recorder does not know");
        QVERIFY(outcome.status == 0 && !QFile::exists(folder_.path("out.mcap")));
    }

    void nothingIsLost_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("complaint");
        const auto row = [](const char* arguments, int status, const char* complaint) {
            QTest::newRow(arguments) << QString(arguments) << status << QString(complaint);
        };
        row("-o old.mcap -- true", 0, "no physics");
        row("-o old.mcap --last 5 -- false", 1, "no physics");
        row("-o old.mcap -- ./absent", 1, "cannot start ./absent: No such file");
        row("-o old.mcap -- ./old.mcap", 1, "would destroy the input");
        row("-o link.mcap -- nice ./game", 1, "would destroy the input");
        row("-o link.mcap -- sh -c ./game\\ fall", 0, "would destroy the input");
        row("-o game -- ./game", 2, "ends in .mcap");
        row("-o absent/new.mcap -- ./game", 1, "cannot write absent/new.mcap");
        row("-o old.mcap --last 0 -- ./game", 2, "above 0");
        row("-o old.mcap --", 2, "PROGRAM");
    }

    void nothingIsLost() {
        QFETCH(QString, arguments);
        QFETCH(int, status);
        QFETCH(QString, complaint);
        folder_.write("old.mcap", "earlier");
        outputOf("cp $BUILD/recorded/bullet_scenes game && ln -sf game link.mcap");
        const Outcome outcome = shell("orrery record " + arguments);
        VERIFY_MENTIONS(outcome.errors, complaint.toStdString());
        QCOMPARE(outcome.status, status);
        QCOMPARE(folder_.read("old.mcap"), "earlier");
        outputOf("cmp game $BUILD/recorded/bullet_scenes");
    }

    void anInstalledProgramFindsItsRecorder() {
        outputOf("cmake --install $BUILD --component recorders --prefix 'my apps' && mkdir 'my apps/bin' && "
                 "cp $BUILD/orrery 'my apps/bin'");
        QCOMPARE(disagreements(outputOf("'my apps/bin/orrery' record -o out.mcap -- nice bullet_scenes fall")), "");
    }
};

ORRERY_SUITE(RecordCommandTest)

} // namespace orrery::test

#include "record_command_test.moc"
