#include "tests/app/program.h"
#include "tests/support/suite.h"
#include "tests/support/written_capture.h"

namespace orrery::test {

class CapturesTest : public QObject, Program {
    Q_OBJECT

    double topIn(const QString& file, double time, double x) const {
        const Json answer =
            ask(QString("query %1 raycast --origin %2,50,0 --direction 0,-1,0 --time %3").arg(file).arg(x).arg(time));
        return answer.at("hits").at(0).at("point").at(1);
    }

private slots:
    void initTestCase() {
        auto capture = WrittenCapture::ballOverFloor();
        capture.body({3, "Lift", capture.box(Vec3(2)), 2});
        capture.step(0, {{3, {5, 1, 0}}});
        capture.sink(30);
        capture.query({"ground", {-3, 1, 0}, {-3, -1, 0}, 1});
        capture.sink(30);
        capture.step(1, {{3, {5, 3, 0}, {0, 2, 0}}});
        capture.close();
        capture.saveTo(folder_.path("run.mcap"));
    }

    void theProgramsQueriesAreListedWithTheirReasons() {
        const Json query = ask("simulate run.mcap --queries").at("queries").at(0);
        QVERIFY(query.at("tag") == "ground" && query.at("time") == 0.5 && query.at("to") == Json::array({-3, -1, 0}));
        QVERIFY(query.at("skipped").at(0).at("reason") == "layer_mask");
        VERIFY_MENTIONS(must(call("simulate run.mcap --queries")), "it is on layer 1 (Ground)");
    }

    void aTimeAfterTheEndIsPointedOut() {
        QCOMPARE(run("inspect run.mcap /Capture/World/Ball --time 2").errors, "");
        VERIFY_MENTIONS(run("query run.mcap raycast --origin 0,9,0 --direction 0,-1,0 --time 3").errors, "ends at 2 s");
        VERIFY_MENTIONS(run("verify run.mcap").errors, "cannot be run again");
    }

    void luaAsksTheCapturedWorld() {
        folder_.write("test.lua",
                      "Timeline.Materialized(1, function() "
                      "print(Physics.Raycast(Vector3.new(0, 9, 0), Vector3.new(0, -1, 0), 1).point.y) end)");
        QCOMPARE(must(call("run test.lua run.mcap")), "4.5\n");
    }

    void aConvertedCaptureStillMoves() {
        must(call("convert run.mcap run.orrery"));
        VERIFY_NEAR(topIn("run.orrery", 1.5, 5), 3, 1e-9);
        must(call("convert run.mcap run.glb"));
        const auto heightOf = [&](const QString& name) -> double {
            return ask("inspect run.glb /run/Capture/World/" + name + " --time 1.5").at("position").at(1);
        };
        VERIFY_NEAR(heightOf("Lift"), 2, 1e-3);
        VERIFY_NEAR(heightOf("Ball"), 4, 1e-3);
        VERIFY_FAILS(call("simulate run.mcap --csv run.mcap"), "run.mcap");
    }
};

ORRERY_SUITE(CapturesTest)

} // namespace orrery::test

#include "captures_test.moc"
