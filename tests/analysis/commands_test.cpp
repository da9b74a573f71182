#include "engine/io/json/json.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace orrery::test {

/// What `simulate`, `inspect` and `check` report of a simulation.
class AnalysisCommandsTest : public QObject {
    Q_OBJECT

    struct Outcome {
        int status = 0;
        std::string output;
        std::string errors;

        Json json() const { return Json::parse(output); }
    };

    ScratchFolder folder_;
    const QString blowUp_ = " --set /Earth:gravity=0,1e9,0";

    Outcome run(const QString& arguments) const {
        QProcess process;
        process.setWorkingDirectory(folder_.path(""));
        process.start(QCoreApplication::applicationDirPath() + "/orrery", arguments.split(' '));
        const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

private slots:
    void initTestCase() { folder_.write("two.orrery", sceneText(twoWorldNodes, R"("settings": {"duration": 4})")); }

    void simulateListsEventsAndWritesCsv() {
        Json events = run("simulate two.orrery --events --csv out.csv --json").json()["events"];
        QCOMPARE(events.size(), 2U);
        QVERIFY(events[0]["type"] == "contact_begin" && events[0]["a"] == "/Earth/Floor");
        QVERIFY(events[1]["b"] == "/Moon/Ball" && events[1]["world"] == "/Moon");
        VERIFY_NEAR(events[1]["time"].get<double>(), std::sqrt(2 * 9.5 / 1.62), 0.02);
        QCOMPARE(std::ranges::count(folder_.read("out.csv"), '\n'), 1 + 4 * 241);
        QVERIFY(!run("simulate two.orrery --json").json().contains("events"));
        VERIFY_MENTIONS(run("simulate two.orrery --events").output, "/Moon/Floor and /Moon/Ball");

        const Outcome lost = run("simulate two.orrery --csv nowhere/out.csv");
        QCOMPARE(lost.status, 1);
        VERIFY_MENTIONS(lost.errors, "cannot write nowhere/out.csv");
    }

    void simulateListsWhatScriptsPrintUpToAnError() {
        folder_.write("talk.orrery", sceneText(R"({"id": 1, "name": "Talker", "script": {"source":
            "function Script.Update()\n if Time.step % 60 == 0 then print('at', Time.step) end\n assert(Time.step < 60) end"}})"));
        const Outcome outcome = run("simulate talk.orrery --json");
        QCOMPARE(outcome.status, 1);
        Json printed = outcome.json()["printed"];
        QCOMPARE(printed.size(), 2U);
        QVERIFY(printed[1] ==
                Json({{"time", 0.5}, {"path", "/Talker"}, {"line", 2}, {"world", "default"}, {"text", "at\t60"}}));
        VERIFY_MENTIONS(run("simulate talk.orrery").output, "0.5000 s  /Talker:2: at\t60\n");
    }

    void theOtherWorldsGoOnWhenOneBlowsUp() {
        const Outcome outcome = run("simulate two.orrery --json --csv part.csv" + blowUp_);
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.errors, "world /Earth stopped");
        Json worlds = outcome.json()["worlds"];
        QVERIFY(worlds[0]["hash"].is_null() && worlds[0]["steps"] < 40 && worlds[0].contains("error"));
        QVERIFY(worlds[1] == run("simulate two.orrery --json").json()["worlds"][1]);
        VERIFY_MENTIONS(folder_.read("part.csv"), "\n4,240,/Moon/Ball,");
        QCOMPARE(run("inspect two.orrery /Moon/Ball --time 2" + blowUp_).status, 0);
        QCOMPARE(run("inspect two.orrery /Earth --time 2" + blowUp_).status, 1);
    }

    void inspectGivesMassForceAndGrounding() {
        const QString inspect = "inspect two.orrery /Earth/Ball --json --time 3 --set /Earth/Ball:";
        Json ball = run(inspect + "body.density=100").json();
        VERIFY_NEAR(ball["mass"].get<double>(), 52.36, 0.01);
        VERIFY_NEAR(ball["contact_force"].get<double>(), 52.36 * 9.81, 1);
        QVERIFY(ball["grounded"].is_null());
        Json walker = run(inspect + "body.type=character").json();
        QVERIFY(walker["grounded"] == true && walker["mass"].is_null());
    }

    void checkExitsWithOneIfThereAreProblems() {
        const Outcome healthy = run("check two.orrery");
        QVERIFY(healthy.status == 0 && healthy.output == "No problems in 4 s.\n");
        const QString sunk = "check two.orrery --until 0.1 --set /Earth/Ball:position=0,0.25,0";
        const Outcome outcome = run(sunk + " --json");
        QCOMPARE(outcome.status, 1);
        Json problem = outcome.json()["problems"][1];
        QVERIFY(problem["kind"] == "overlap" && problem["path"] == "/Moon/Ball" && problem["time"] == 0);
        VERIFY_MENTIONS(run(sunk).output, "overlap at 0 s: /Earth/Ball starts 25 cm inside /Earth/Floor\n  remedy:");
    }
};

ORRERY_SUITE(AnalysisCommandsTest)

} // namespace orrery::test

#include "commands_test.moc"
