#include "tests/recorders/recording.h"
#include "tests/support/suite.h"

namespace orrery::test {

class CaptureTutorialTest : public QObject, RecordedPrograms {
    Q_OBJECT

private slots:
    void eachCommandPrintsWhatThePageShows() {
        outputOf("cp \"$SOURCE/recorders/example/jumper.cpp\" .");
        bool isInConsole = false;
        int commands = 0;
        std::string printed;
        for (const QString& line : QString(must(readFile("docs/tutorial-capture.md"))).split('\n')) {
            if (line.startsWith("```")) {
                isInConsole = line == "```console";
            } else if (isInConsole && line.startsWith("$ ")) {
                printed = outputOf(line.mid(2));
                ++commands;
            } else if (isInConsole) {
                VERIFY_MENTIONS(printed, line.toStdString());
            }
        }
        QCOMPARE(commands, 8);
    }

    void theMissesAreTheJumpAndThenAllOfTheRamp() {
        outputOf("orrery record -o out.mcap -- $BUILD/jumper");
        const Json run = ask("simulate out.mcap --queries");
        std::vector<Json> firstMisses;
        bool wasHit = true;
        for (const Json& query : run["queries"])
            if (std::exchange(wasHit, !query["hits"].empty()) && !wasHit)
                firstMisses.push_back(query);
        QVERIFY(firstMisses.size() == 2 && !wasHit);
        VERIFY_NEAR(firstMisses[0]["time"].get<double>(), 0.5, 0.02);
        VERIFY_NEAR(firstMisses[1]["from"][0].get<double>(), 6.875, 0.1); // The foot of the ramp.
        QVERIFY(inspectNamed("Capsule 3", "4")["contacts"][0]["other"] == paths().at("Box 2"));
    }
};

ORRERY_SUITE(CaptureTutorialTest)

} // namespace orrery::test

#include "capture_tutorial_test.moc"
