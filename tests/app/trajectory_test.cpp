#include "engine/authoring/posing/poses.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "engine/trajectory/trajectory_files.h"
#include "tests/app/program.h"
#include "tests/script/authored.h"
#include "tests/support/arms.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace orrery::test {

class TrajectoryTest : public QObject, Program {
    Q_OBJECT

    static constexpr std::string_view cleanKeys = "elbow 0:10 0.5:-22.5 2:90 | grip 0:0 2:0.05";

    Warnings warnings_;

    Result<Scene> import(std::string_view text, std::optional<AngleUnit> unit = {},
                         const std::string& nodes = armNodes) {
        warnings_.clear();
        return importTrajectory(folder_.write("moves.csv", text), mechanismsOf(Timeline::of(sceneOf(nodes))), nullptr,
                                {unit, "a unit"}, warnings_);
    }

    static std::string keysIn(const Result<Scene>& scene) {
        const Mechanism arm = mechanismsOf(Timeline::of(must(scene))).at(0);
        std::vector<std::string> tracks;
        for (std::size_t axis = 0; axis < arm.axes.size(); ++axis) {
            if (const Track* track = targetKeysOf(arm, axis)) {
                tracks.push_back(arm.jointOf(axis).name);
                for (const Key& key : track->keys)
                    tracks.back() +=
                        fmt::format(" {}:{}", formatNumber(key.time), formatNumber(valueAs<double>(key.value)));
            }
        }
        return fmt::to_string(fmt::join(tracks, " | "));
    }

    UnitGuess guessFor(std::string_view text) const {
        return guessAngleUnit(
            must(readTrajectory(folder_.write("moves.csv", text), mechanismsOf(Timeline::of(sceneOf(armNodes))))));
    }

private slots:
    void filesAsTheyAreSavedReadAlike_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        const QByteArray clean = "time,elbow,grip\n0,10,0\n0.5,-22.5,\n2,90,0.05\n";
        row("clean", clean);
        row("mark and CRLF", "\xEF\xBB\xBF" + QByteArray(clean).replace('\n', "\r\n"));
        row("CR, and none at the end", QByteArray(clean).replace('\n', '\r').chopped(1));
        row("UTF-16 with tabs",
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean).replace(',', '\t')));
        row("semicolons", QByteArray(clean).replace(',', ';').replace('.', ','));
        row("sep", "sep=|\r\n" + QByteArray(clean).replace(',', '|'));
        row("quotes", "\"Time\",\"Elbow\",\"Grip\"\n\"0\",\"10\",\"0\"\n\"0,5\",\"-22,5\",\"\"\n2,90,\"0,05\"\n");
        row("title and empty cells", "Run 7,,,,\n,,,,\n,t,elbow,grip,\n,0,10,0,\n\n,0.5,-22.5\n,2,90,0.05,,\n,,,,\n");
        row("spaces and a typeset minus", "# time , elbow, grip\n0, 10° , 0\n0.5, −22.5°, NaN\n2, 90°, 5e-2\n");
        row("units", "time [ms];elbow (rad);grip_mm\n0;0,17453293;0\n500;-0,39269908;\n2.000;1,57079633;50\n");
        row("a row of units", "time,elbow.angle,grip position\nms,deg,cm\n0,10,0\n500,-22.5,\n\"2,000.0\",90,5\n");
        row("a clock", "time,elbow,grip\n00:00:00,10,0\n00:00.5,-22.5,\n0:00:02,90,0.05\n");
        row("paths", "time_s,/Base/Upper/elbow,/Other/grip\n0,10,0\n0.5,-22.5,\n2,90,0.05\n");
        row("a row for each joint",
            "time_s,frame,path,type,axis,angle_deg,speed_deg_per_s,travel_m\n0,0,/Base/Upper/elbow,hinge,angle,10,1,\n"
            "0,0,/Weld,fixed,,,,\n0,0,grip,slider,travel,,,0\n0.5,30,elbow,hinge,angle,-22.5,1,\n"
            "2,120,elbow,hinge,angle,90,1,\n2,120,elbow,wheel,steer,7,1,\n2,120,grip,slider,travel,,,0.05\n");
    }

    void filesAsTheyAreSavedReadAlike() {
        QFETCH(QByteArray, text);
        QCOMPARE(keysIn(import(viewOf(text))), std::string(cleanKeys));
        QCOMPARE(warnings_, Warnings());
    }

    void errorsNameTheirCause_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("words");
        const auto row = [](const QByteArray& text, const char* words) {
            QTest::newRow(words) << text << QByteArray(words);
        };
        row("", "it is empty");
        row("time,elbow\n", "no row below the header has a value");
        row("0,10\n1,20\n", "no column is called \"time\"");
        row("time;knee\n0;10\n", "row 1 has \"time\" and \"knee\", and the joints are \"shoulder\", \"elbow\"");
        row("time,elbow\r\n0,10\r\n\r\n1,1O\r\n", "row 4, column B: \"1O\" is not a number");
        row("time,elbow\n0,10\n,20\n", "row 3, column A: the time is missing");
        row("time,elbow\n0,10\n2,20\n1,30\n", "row 4, column B: the time goes back from 2 to 1 s");
        row("time,elbow,elbow\n0,10,20\n", "row 2, column C: \"elbow\" already has another value");
        row("time,elbow\n0,5,10,5\n", "row 2, column D has \"5\", but no heading; decimal commas need semicolons");
        row("time,elbow\n0,\"1,234\"\n", "\"1,234\" could be 1234 or 1.234");
        row("time,elbow (mm)\n0,10\n", "\"elbow\" takes an angle, but the unit is of a length");
        row("time,elbow\n0,10\n1,\"20\n2,30\n", "row 3, column B has a quotation mark without its partner");
        row("time,elbow\n0,10\n90000,20\n", "more than a day");
        row("time,elbow\n0,1e300\n", "is too large");
        row("time,elbow (\xB0)\n0,10\n", "save the file as UTF-8");
        row("PK\3\4", "it is a workbook");
    }

    void errorsNameTheirCause() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, words);
        VERIFY_FAILS(import(viewOf(text)), viewOf(words));
    }

    void tooMuchIsRefused() {
        VERIFY_FAILS(import(viewOf("time,shoulder,elbow,wrist,grip\n" + QByteArray("0,0,0,0,0\n").repeated(250'001))),
                     "more than 1,000,000 values");
        QFile large(folder_.write("large.csv", ""));
        QVERIFY(large.resize(mostTrajectoryBytes + 1));
        VERIFY_FAILS(readTrajectory(large.fileName(), {}), "larger than 128 MiB");
    }

    void whatIsLeftOutOrChangedIsNamed() {
        QCOMPARE(keysIn(import("time,elbow,elbw,elbow_vel\n1700000000.5,10,1,1\n1700000001.5,150,1,1\n")),
                 "elbow 0:10 1:150");
        VERIFY_MENTIONS(warnings_, "name no joint: \"elbw\" and \"elbow_vel\"");
        VERIFY_MENTIONS(warnings_, "\"1700000000.5\", counts as 0");
        VERIFY_MENTIONS(warnings_, "past the limits of \"elbow\"");
    }

    void smallAnglesNeedAUnit() {
        const std::string log = "time,elbow,wrist\n0,0,0\n1,1.5707963,31.415927\n";
        VERIFY_FAILS(import(log), "could be degrees or radians; give a unit");
        QCOMPARE(keysIn(import(log, AngleUnit::Radians)), "elbow 0:0 1:90 | wrist 0:0 1:1800");
        QCOMPARE(keysIn(import("time,elbow (deg)\n0,1\n", AngleUnit::Radians)), "elbow 0:1");
        QCOMPARE(guessFor(log).unit, AngleUnit::Radians);
        QCOMPARE(guessFor("time,elbow\n0,0\n1,5.5\n").unit, AngleUnit::Degrees);
        QCOMPARE(keysIn(import("time,wrist\n0,0\n1,45\n")), "wrist 0:0 1:45");
        VERIFY_MENTIONS(warnings_, "so they count as degrees");
    }

    void twoJointsOfOneNameNeedAPath() {
        std::string nodes = armNodes;
        nodes.replace(nodes.find("wrist"), 5, "elbow");
        VERIFY_FAILS(import("time,elbow\n0,10\n", {}, nodes), "2 joints are called \"elbow\"; name one by its path");
    }

    void theArmStartsAtTheFirstRowAndFollows() {
        const Scene scene = must(import("time,shoulder,elbow\n1,90,0\n11,0,-90\n"));
        QCOMPARE(scene.settings().get(attr::duration), 11.0);
        Played played(scene);
        VERIFY_NEAR(played.position("/Base/Upper/Fore/Hand/Tip", 0), Vec3(-3, 0, 0), 1e-9);
        VERIFY_NEAR(played.position("/Base/Upper/Fore/Hand/Tip", 11.5), Vec3(2, 1, 0), 2e-3);
    }

    void theCommandLineTakesOne() {
        folder_.write("arm.orrery", sceneText(armNodes));
        folder_.write("log.csv", "time,shoulder\n0,0\n1,-1.5707963\n");
        const QString inspect = "inspect arm.orrery /Base/Upper --time 2 --trajectory log.csv";
        VERIFY_FAILS(call(inspect), "give --angles deg or --angles rad");
        VERIFY_NEAR(ask(inspect + " --angles rad")["position"][0].get<double>(), 0.5, 1e-3);
        QCOMPARE(run(inspect + " --angles turns").status, 2);
        QCOMPARE(run("simulate arm.orrery --trajectory log.csv --angles rad --csv log.csv").status, 1);
        VERIFY_MENTIONS(folder_.read("log.csv"), "time,shoulder");
    }

    void aScriptImportsOne() {
        folder_.write("log.csv", "time,elbow\n0,0\n1,1.5707963\n");
        Authored lua(sceneOf(armNodes));
        lua.folder = folder_.path("").toStdString();
        VERIFY_MENTIONS(lua.run("Pose.ImportTrajectory('log.csv')"), "{angles = \"rad\"}");
        QCOMPARE(lua.run("Pose.ImportTrajectory('log.csv', {angles = 'rad', robot = GameObject.Find('/Base')})"), "");
        QCOMPARE(keysIn(*lua.scene), "elbow 0:0 1:90");
    }
};

ORRERY_SUITE(TrajectoryTest)

} // namespace orrery::test

#include "trajectory_test.moc"
