#include "engine/io/json/json.h"
#include "tests/app/program.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QImage>

namespace orrery::test {

class CommandLineTest : public QObject, Program {
    Q_OBJECT

    static Vec3 vectorOf(const Json& list) {
        return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()};
    }

private slots:
    void initTestCase() {
        folder_.write("two.orrery", sceneText(twoWorldNodes + R"(,
            {"id": 4, "name": "Eye", "type": "camera", "position": [0, 5, 18]},
            {"id": 5, "name": "Sign", "children": [6], "position": [0, 0, -50],
             "tracks": {"opacity": [{"time": 0, "value": 0}, {"time": 4, "value": 1}]}},
            {"id": 6, "name": "Post", "component": true})"));
    }

    void helpTheManualPageAndCompletionKnowEverySubcommand() {
        const std::string page = must(call("--manual-page"));
        const QStringList commands = QString::fromStdString(must(call("--complete "))).split('\n', Qt::SkipEmptyParts);
        QVERIFY(commands.contains("tree") && commands.contains("snapshot"));
        for (const QString& command : commands) {
            VERIFY_MENTIONS(page, ".SS orrery " + command.toStdString());
            VERIFY_MENTIONS(must(call(command + " --help")), "Examples:\n  orrery " + command.toStdString());
        }
        QCOMPARE(must(call("--complete s")), "simulate\nshrink\nsweep\nsnapshot\n");
        QCOMPARE(must(call("--complete query two.orrery --time 1 check")), "check-sphere\ncheck-box\n");
        QCOMPARE(must(call("--complete query two.orrery raycast --ma")), "--max-distance\n--mask\n");
        QCOMPARE(must(call("--complete tree tw")), "");
    }

    void treeListsSectionsSharedNodesAndComponents() {
        Json tree = ask("tree two.orrery");
        QCOMPARE(tree["roots"].size(), 3U);
        QCOMPARE(tree["cameras"][0]["path"].dump(), "\"/Eye\"");
        Json ball = tree["roots"][1]["children"][1];
        QVERIFY(ball["path"] == "/Moon/Ball" && ball["node"] == 3 && ball["shared"] == true && ball["type"] == "mob");
        QCOMPARE(tree["roots"][2]["children"].size(), 0U);
        QCOMPARE(ask("tree two.orrery --components")["roots"][2]["children"].size(), 1U);
        VERIFY_MENTIONS(must(call("tree two.orrery")), "Moon");
    }

    void inspectReadsTheAuthoredStateOrAnyTime() {
        QVERIFY(ask("inspect two.orrery /Sign")["attributes"]["opacity"] == 1);
        QVERIFY(ask("inspect two.orrery /Sign --time 1")["attributes"]["opacity"] == 0.25);

        Json ball = ask("inspect two.orrery /Moon/Ball --time 2");
        QVERIFY(ball["world"] == "/Moon" && ball["sleeping"] == false);
        VERIFY_NEAR(vectorOf(ball["position"]), Vec3(200, 6.76, 0), 0.02);
        VERIFY_NEAR(vectorOf(ball["velocity"]), Vec3(0, -3.24, 0), 1e-6);
        VERIFY_NEAR(vectorOf(ball["bounds"]["min"]), vectorOf(ball["position"]) - 0.5, 1e-6);
        QVERIFY(ask("inspect two.orrery /Moon/Ball --time 30")["sleeping"] == true);
    }

    void aRangeOfTimesPrintsWhatSingleCallsDo() {
        std::string singly;
        for (const QString time : {"1", "1.5", "2"})
            singly += must(call("inspect two.orrery /Earth/Ball --json --time " + time));
        QCOMPARE(must(call("inspect two.orrery /Earth/Ball --json --time 1:2:0.5")), singly);
    }

    void simulateHashesEachWorldByItsPhysicsAlone() {
        const QString simulate = "simulate two.orrery --until 2";
        Json worlds = ask(simulate + " --threads 1")["worlds"];
        QCOMPARE(worlds.size(), 2U);
        QVERIFY(worlds[1]["world"] == "/Moon" && worlds[1]["backend"] == "bullet");
        QVERIFY(worlds[1]["bodies"] == 2 && worlds[1]["steps"] == 240 && worlds[1]["hash"] != worlds[0]["hash"]);

        Json alike = ask(simulate + " --threads 3 --set /Moon:gravity=0,-9.81,0 --set /Moon/Ball:opacity=0")["worlds"];
        QVERIFY(alike[0]["hash"] == worlds[0]["hash"] && alike[1]["hash"] == worlds[0]["hash"]);

        const Outcome unknown = run(simulate + " --set /Moon:backend=warp");
        QCOMPARE(unknown.status, 0);
        VERIFY_MENTIONS(unknown.errors, "warp");
    }

    void queryCastsAtATimeAndExplainsAMiss() {
        const QString cast = "query two.orrery raycast --origin=0,20,0 --direction=0,-2,0";
        QVERIFY(ask(cast)["hits"][0]["distance"] == 9.5);
        Json later = ask(cast + " --time 5");
        QVERIFY(later["any"] == true && later["hits"][0]["path"] == "/Earth/Ball");
        VERIFY_NEAR(vectorOf(later["hits"][0]["point"]), Vec3(0, 1, 0), 0.003);

        for (const auto& [flag, reason] : std::map<QString, std::string>{
                 {" --world /Moon", "other_world"}, {" --mask 2", "layer_mask"}, {" --max-distance 3", "too_far"}}) {
            Json miss = ask(cast + flag);
            QVERIFY(miss["any"] == false && miss["hits"].empty());
            VERIFY_MENTIONS(miss["skipped"][0].dump(), reason);
        }
    }

    void queryTakesTheFlagsOfItsKind() {
        const QString query = "query two.orrery ";
        const QString sideways = " --origin 5,10,0 --direction -1,0,0 ";
        for (const auto& [flags, distance] : std::map<QString, double>{
                 {"linecast-all --origin 5,10,0 --end -5,10,0", 4.5},
                 {"sphere-cast" + sideways + "--radius 1", 3.5},
                 {"capsule-cast" + sideways + "--radius 1 --half-height 2 --rotation 0,0,90", 1.5},
                 {"box-cast" + sideways + "--half-extents 1,2,1 --rotation=0,0,-1,1", 2.5}})
            VERIFY_NEAR(ask(query + flags)["hits"][0]["distance"].get<double>(), distance, 1e-6);
        QCOMPARE(ask(query + "check-box --origin 0,9,0 --half-extents 1,1,1")["hits"].dump(),
                 R"([{"path":"/Earth/Ball","world":"/Earth"}])");

        const QString miss = query + "raycast" + sideways + "--max-distance 4";
        VERIFY_MENTIONS(ask(miss)["skipped"][0]["explanation"].get<std::string>(), "0.5 m out of reach");
        VERIFY_MENTIONS(must(call(miss)), "skipped /Earth/Ball at 4.5 m: it is 0.5 m out of reach");

        for (const auto& [flags, cause] : std::map<QString, std::string>{
                 {"raycast --origin 0,0,0", "raycast needs --direction"},
                 {"capsule-cast" + sideways + "--radius 1", "needs --half-height"},
                 {"linecast --origin 0,0,0 --end 1,0,0 --max-distance 1", "linecast does not take --max-distance"},
                 {"check-sphere --origin 0,0,0 --radius 1 --rotation 0,0,0", "does not take --rotation"},
                 {"check-box --origin 0,0,0 --half-extents 1,-1,1", "--half-extents"},
                 {"check-box --origin 0,0,0 --half-extents 1,1,1 --rotation 0,0,0,0", "quaternion"},
                 {"laser --origin 0,0,0", "sphere-test-all"}}) {
            VERIFY_FAILS(call(query + flags), cause);
            VERIFY_FAILS(call(query + flags), "(status 2)");
        }
    }

    void aConvertedModelFallsOntoAFloor() {
        folder_.write("wedge.obj", "v -1 0 -1\nv 1 0 -1\nv 0 0 1\nv 0 2 0\nf 1 2 3\nf 1 4 2\nf 2 4 3\nf 3 4 1\n");
        must(call("convert wedge.obj wedge.orrery --set /wedge:body.type=dynamic --set /wedge:position=0,2,0"));
        must(call("convert wedge.orrery again.orrery"));
        QCOMPARE(folder_.read("again.orrery"), folder_.read("wedge.orrery"));

        Json scene = Json::parse(folder_.read("wedge.orrery"));
        scene["nodes"].push_back(Json::parse(floorNode));
        folder_.write("dropped.orrery", scene.dump());
        VERIFY_NEAR(ask("inspect dropped.orrery /wedge --time 3")["bounds"]["max"][1].get<double>(), 2, 0.005);
    }

    void renderShowsTheBallWhereItIsAtThatTime() {
        const auto rowOfBall = [&](const QString& time) {
            must(
                call("render two.orrery -o out.png --size 161x120 --camera /Eye --set /Earth/Ball:color=1,0,0 --time " +
                     time));
            const QImage image(folder_.path("out.png"));
            for (int row = 0; image.size() == QSize(161, 120) && row < 120; ++row)
                if (const QColor colour = image.pixelColor(80, row); colour.red() > 2 * colour.green() + 30)
                    return row;
            return -1;
        };
        // The top of the ball, 18 m from a camera whose half-height there is 7.46 m.
        VERIFY_NEAR(rowOfBall("0"), 60 - 60 * 5.5 / 7.46, 3);
        VERIFY_NEAR(rowOfBall("5"), 60 + 60 * 4 / 7.46, 3);
    }

    void runSavesWhatAScriptLeavesAndNothingIfItFails() {
        folder_.write("lift.lua", "\xEF\xBB\xBF"
                                  "GameObject.Find(arg[1]):Set('position', {1, 2, 3})\r\n"
                                  "print('lifted')\r\nassert(not arg[2], arg[2])");
        QCOMPARE(must(call("run lift.lua two.orrery --arg /Sign -o lifted.orrery")), "lifted\n");
        QCOMPARE(vectorOf(ask("inspect lifted.orrery /Sign")["position"]), Vec3(1, 2, 3));
        VERIFY_FAILS(call("run lift.lua two.orrery --arg /Sign --arg no -o never.orrery"),
                     "lift.lua:3: no\n (status 1)");
        QVERIFY(!folder_.names().contains("never.orrery"));
    }

    void verifyRepeatsAndResumesEachWorld() {
        const QString verify = "verify two.orrery --until 3 --set /Moon:backend=builtin";
        const Json worlds = ask(verify + " --steps")["worlds"];
        QVERIFY(worlds.size() == 2 && worlds[0]["backend"] == "bullet" && worlds[1]["backend"] == "builtin");
        for (const Json& world : worlds) {
            QVERIFY(world["steps"] == 360 && world["hashes"].size() == 361 && world["hashes"][360] == world["hash"]);
            QVERIFY(world["repeat_differs"].is_null() && world["resume_differs"].is_null());
            QVERIFY(world["resumed_from"] > 0);
        }
        VERIFY_MENTIONS(must(call(verify)), "/Moon: 360 steps on builtin");
        VERIFY_FAILS(call(verify + " --set /Moon/Ball:body.velocity=1e9,0,0"), "world /Moon stopped");
    }

    void snapshotWritesMotionUnlessItIsStatic() {
        const Json falling = ask("snapshot two.orrery --time 1")["structures"][1];
        QCOMPARE(falling["path"].dump(), "\"/Earth/Ball\"");
        VERIFY_NEAR(vectorOf(falling["rigid_motion"]["velocity"]), Vec3(0, -9.81, 0), 1e-5);
        must(call("snapshot two.orrery --time 1 --static -o still.json"));
        QVERIFY(Json::parse(folder_.read("still.json"))["structures"][1]["rigid_motion"].is_null());
    }

    void badInputExitsWithOneAndAWrongCallWithTwo() {
        folder_.write("cut.orrery", "{\n\"orrery\": 1,");
        const std::map<QString, std::string> causes{
            {"tree cut.orrery", "line 2"},
            {"tree lost.orrery", "lost.orrery"},
            {"inspect two.orrery /Mars", "Mars"},
            {"tree two.orrery --set /Moon/Ball:body.mass=0", "body.mass"},
            {"query two.orrery raycast --origin=0,0,0 --direction=0,0,0", "direction"},
            {"convert two.orrery nowhere/out.orrery", "nowhere"}};
        for (const auto& [arguments, cause] : causes) {
            VERIFY_FAILS(call(arguments), cause);
            VERIFY_FAILS(call(arguments), "(status 1)");
        }
        for (const char* arguments : {"tree", "tree two.orrery --sideways", "render two.orrery"})
            VERIFY_FAILS(call(arguments), "(status 2)");
    }
};

ORRERY_SUITE(CommandLineTest)

} // namespace orrery::test

#include "command_line_test.moc"
