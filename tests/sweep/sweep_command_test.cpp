#include "engine/core/text.h"
#include "tests/app/program.h"
#include "tests/support/suite.h"
#include "tests/sweep/sliding_crate.h"

namespace orrery::test {

class SweepCommandTest : public QObject, Program {
    Q_OBJECT

    const QString slide_ = "sweep crate.orrery --time 3 --measure /Crate:position.x --vary ";

private slots:
    void initTestCase() { folder_.write("crate.orrery", sceneText(slidingCrateNodes, slidingCrateMaterials)); }

    void aRowIsWhatSetAndInspectGive() {
        const auto lines =
            splitLines(must(call(slide_ + "material/Wood:friction=0.2:0.8:0.3 --measure /Crate:sleeping --json")));
        const Json row = Json::parse(lines.at(1));
        const Json report = ask("inspect crate.orrery /Crate --time 3 --set material/Wood:friction=0.5");
        QCOMPARE(row.dump(),
                 Json({{"trial", 2},
                       {"values", {{"material/Wood:friction", 0.5}}},
                       {"results", {{"/Crate:position.x", report["position"][0]}, {"/Crate:sleeping", true}}}})
                     .dump());
    }

    void aFailedTrialIsPrintedAndFailsTheCall() {
        const Outcome outcome =
            run("sweep crate.orrery --time 0 --vary /Crate:body.mass=-1,2.5 --measure kg=/Crate:mass");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.output,
                        "trial  /Crate:body.mass  kg\n1      -1                null          cannot set");
        VERIFY_MENTIONS(outcome.output, "\n2      2.5               2.5\n");
        VERIFY_MENTIONS(outcome.errors, "1 of 2 trials failed");
    }

    void aWrongCallIsRefused() {
        for (const char* flags : {"=1:2:0", "=1:x:1", "", "=1 --shard 0/2", "=1 --shard 3/2", "=1 --shard 2",
                                  "=1 --seed 1", "=1:2 --random 1000001", "=1:2 --goal 1 --shard 1/2"})
            QVERIFY2(run(slide_ + "/Crate:body.mass" + flags).status == 2, flags);
    }

    void aGoalIsOneRow() {
        const Json found = ask(slide_ + "/Crate:body.velocity.x=1:9 --goal 4 --tolerance 0.01");
        QVERIFY(found["reached"] == true);
        VERIFY_NEAR(slideOfCrate(0.5, found["values"]["/Crate:body.velocity.x"].get<double>()), 4, 0.06);
        const Outcome missed = run(slide_ + "/Crate:body.velocity.x=1:2 --goal -4 --json");
        QCOMPARE(missed.status, 1);
        QVERIFY(Json::parse(missed.output)["reached"] == false);
        VERIFY_MENTIONS(missed.errors, "does not reach -4 from 1 to 2");
    }

    void shardsUnderGnuParallelGiveTheSameRows() {
        const QString sweep = slide_ + "material/Wood:friction=0.1:1 --random 14 --seed 5 --json";
        QProcess shell;
        shell.setWorkingDirectory(folder_.path(""));
        shell.start("bash", {"-o", "pipefail", "-c",
                             R"(HOME=$PWD parallel --quote "$0" )" + sweep + " --shard {}/4 ::: 1 2 3 4 | sort -k2n",
                             QCoreApplication::applicationDirPath() + "/orrery"});
        QVERIFY(shell.waitForFinished(120'000));
        QVERIFY2(shell.exitCode() == 0, shell.readAllStandardError());
        const std::string whole = must(call(sweep));
        QCOMPARE(std::ranges::count(whole, '\n'), 14);
        QCOMPARE(shell.readAllStandardOutput().toStdString(), whole);
    }
};

ORRERY_SUITE(SweepCommandTest)

} // namespace orrery::test

#include "sweep_command_test.moc"
