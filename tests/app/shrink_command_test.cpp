#include "tests/app/program.h"
#include "tests/support/billiards.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"

namespace orrery::test {

class ShrinkCommandTest : public QObject, Program {
    Q_OBJECT

private slots:
    void initTestCase() {
        folder_.write("table.orrery", sceneText(billiardNodes(5), billiardSections));
        folder_.write("test.lua", "print('noise') io.write('noise') assert(arg[1] == 'x')\n" + escapeTest);
    }

    void theSmallSceneStillFailsItsTest() {
        QCOMPARE(must(call("shrink table.orrery --script test.lua --arg x -o small.orrery")),
                 "Shrunk from 13 bodies and 3 s to 3 bodies and 2 s.\nIt still fails: test.lua:2: C escaped\n"
                 "  orrery run test.lua small.orrery --arg x\n");
        VERIFY_FAILS(call("run test.lua small.orrery --arg x"), "test.lua:2: C escaped");
        QVERIFY(!folder_.names().contains("small.test.lua"));
    }

    void aProblemIsChosenByNumberKindOrPathAndItsTestReplacesNoOtherFile() {
        folder_.write("tiny.test.lua", "mine");
        for (const QString choice : {"1", "overlap", "/B"}) {
            Json result = ask("shrink table.orrery --set /B:position=3.5,0,0 -o tiny.orrery --problem " + choice);
            QVERIFY(result["before"]["bodies"] == 13 && result["after"]["bodies"] == 2 && result["finished"] == true);
            QCOMPARE(result["test"].get<std::string>(), "tiny-2.test.lua");
        }
        QCOMPARE(folder_.read("tiny.test.lua"), "mine");
        VERIFY_FAILS(call("run tiny-2.test.lua tiny.orrery"), "starts 50 cm inside");
    }

    void aBadCallWritesNothing() {
        WrittenCapture::ballOverFloor().saveTo(folder_.path("run.mcap"));
        const QStringList names = folder_.names();
        const std::string table = folder_.read("table.orrery");
        VERIFY_FAILS(call("shrink table.orrery -o out.orrery"), "--script or --problem is required");
        VERIFY_FAILS(call("shrink table.orrery --script test.lua -o table.orrery"), "would destroy the input");
        VERIFY_FAILS(call("shrink table.orrery --script test.lua -o out.glb"), "must end in .orrery");
        VERIFY_FAILS(call("shrink table.orrery --script none.lua -o out.orrery"), "cannot open none.lua");
        VERIFY_FAILS(call("shrink table.orrery --problem 1 -o out.orrery"), "lists 0 problems");
        VERIFY_FAILS(call("shrink run.mcap --script test.lua -o out.orrery"), "fork it first");
        VERIFY_FAILS(call("verify run.mcap"), "fork it first");
        QCOMPARE(folder_.names(), names);
        QCOMPARE(folder_.read("table.orrery"), table);
    }

    void aTimeAndASelectionAreForAFileInTheWindow() {
        VERIFY_FAILS(call("--time 1"), "need a FILE to open");
        VERIFY_FAILS(call("table.orrery --time soon"), "is not a time");
        VERIFY_FAILS(call("--select /A tree table.orrery"), "--select is for the window");
        VERIFY_FAILS(call("table.orrery --time 1 --select /A --select /B"), "there is no display");
    }
};

ORRERY_SUITE(ShrinkCommandTest)

} // namespace orrery::test

#include "shrink_command_test.moc"
