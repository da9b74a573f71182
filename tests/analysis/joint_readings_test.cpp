#include "engine/analysis/csv.h"
#include "engine/analysis/principal_inertia.h"
#include "tests/app/program.h"
#include "tests/support/level_arm.h"
#include "tests/support/suite.h"

namespace orrery::test {

class JointReadingsTest : public QObject, Program {
    Q_OBJECT

    static Vec3 vectorOf(const Json& json) {
        return {json[0].get<double>(), json[1].get<double>(), json[2].get<double>()};
    }

    static JointReading readingAt(const Scene& scene, double time) {
        Played played(scene);
        return jointReadingOf(played.at(time), played.occurrence("/Pivot")).value();
    }

    /// The value at the time, of each subject.
    static std::vector<double> plotted(Played& played, Quantity quantity, std::string_view path, double time) {
        played.at(time);
        QuantityScan scan(played.simulation().playback(), quantity,
                          subjectsOf(played.playback(), quantity, std::vector{played.occurrence(path)}), time);
        scan.advance();
        std::vector<double> values;
        for (const std::vector<float>& line : scan.take())
            values.push_back(line.back());
        return values;
    }

private slots:
    void initTestCase() {
        folder_.write("arm.orrery", sceneText(levelArmNodes));
        folder_.write("turned.orrery", sceneText(levelArmNodes + "," + floorNode + R"(,
            {"id": 3, "name": "Crate", "position": [5, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 4, "name": "Deck", "position": [0, -0.5, 9], "shape": {"type": "box"}, "body": {"type": "static"}},
            {"id": 5, "name": "Arm", "type": "physics_root", "rotation": [0, 0, 90], "children": [1, 2]},
            {"id": 6, "name": "Yard", "type": "physics_root", "rotation": [0, 0, 90], "children": [900, 3, 4]})"));
    }

    void inspectGivesWhatAJointDoes() {
        const Json joint = ask("inspect arm.orrery /Pivot --time 1 --set /Pivot:joint.target_angle=60");
        VERIFY_NEAR(joint["attributes"]["joint.angle"].get<double>(), 60, 0.01);
        QVERIFY(joint["sources"]["joint.angle"] == "simulated" && joint["holds"] == true);
        QVERIFY(joint["coordinate"] == joint["attributes"]["joint.angle"]);
        QVERIFY(joint["axes"]["angle"]["effort"] == joint["effort"]);
        VERIFY_NEAR(joint["speed"].get<double>(), 0, 0.01);
        VERIFY_NEAR(joint["effort"].get<double>(), 9.81 / 2, 0.01);
        VERIFY_NEAR(vectorOf(joint["force"]), Vec3(0, 19.62, 0), 0.01);
        VERIFY_NEAR(vectorOf(joint["torque"]), Vec3(0, 0, 9.81 / 2), 0.01);
        VERIFY_NEAR(joint["error"].get<double>(), 0, 1e-5);
        VERIFY_MENTIONS(must(call("inspect arm.orrery /Pivot --time 1")), "effort                 9.81 N·m");

        QVERIFY(ask("inspect arm.orrery /Pivot")["effort"].is_null());
        QVERIFY(ask("inspect arm.orrery /Bar --time 1")["force"].is_null());
        const Json broken = ask("inspect arm.orrery /Pivot --time 1 --set /Pivot:joint.break_torque=5");
        QVERIFY(broken["holds"] == false && broken["coordinate"].is_null() && broken["effort"] == 0);
    }

    void forcesAndContactsAreInSceneSpace() {
        VERIFY_NEAR(vectorOf(ask("inspect turned.orrery /Arm/Pivot --time 1")["force"]), Vec3(-19.62, 0, 0), 0.01);
        for (const auto& [path, other, side] :
             {std::tuple("/Yard/Crate", "/Yard/Floor", -1), {"/Yard/Floor", "/Yard/Crate", 1}}) {
            const Json body = ask(QString("inspect turned.orrery %1 --time 2.5").arg(path));
            double force = 0;
            for (const Json& contact : body["contacts"]) {
                QVERIFY(contact["other"] == other);
                VERIFY_NEAR(vectorOf(contact["normal"]), Vec3(side, 0, 0), 1e-3);
                VERIFY_NEAR(vectorOf(contact["point"]), Vec3(0, 5, 0), 0.72);
                VERIFY_NEAR(contact["depth"].get<double>(), 0, 0.002);
                force += contact["force"].get<double>();
            }
            VERIFY_NEAR(force, 9.81, 0.05);
        }
        QVERIFY(ask("inspect turned.orrery /Yard/Deck --time 1")["contacts"] == Json::array());
        QVERIFY(ask("inspect turned.orrery /Yard --time 1")["contacts"].is_null());
    }

    void anAngleCountsWholeTurns() {
        const JointReading spun =
            readingAt(withAll(sceneOf(levelArmNodes),
                              {"/Pivot:joint.servo=false", "/Pivot:joint.motor=true", "/Pivot:joint.angle=400",
                               "/Pivot:joint.motor_spin=300", "/Pivot:joint.effort_limited=false"}),
                      2);
        VERIFY_NEAR(spun.coordinate().value(), 1000, 0.5);
        VERIFY_NEAR(spun.speed().value(), 300, 0.1);
    }

    void eachKindHasItsOwnAxes() {
        const Scene arm = with(sceneOf(levelArmNodes), "/Pivot:joint.servo=false");
        const auto axesOf = [&](std::initializer_list<std::string_view> assignments) {
            std::string names;
            for (const Freedom& freedom : readingAt(withAll(arm, assignments), 0).freedoms)
                names += fmt::format("{} {};", freedom.name, freedom.unit());
            return names;
        };
        QCOMPARE(axesOf({"/Pivot:joint.type=fixed"}), "");
        QCOMPARE(axesOf({"/Pivot:joint.type=point"}), "twist °;swing °;");
        QCOMPARE(axesOf({"/Pivot:joint.type=spring"}), "travel m;");
        QCOMPARE(axesOf({"/Pivot:joint.type=wheel"}), "angle °;steer °;suspension m;");
        QCOMPARE(axesOf({"/Pivot:joint.type=custom", "/Pivot:joint.along_x=free", "/Pivot:joint.about_y=servo"}),
                 "about_y °;along_x m;");

        const JointReading cone = readingAt(
            withAll(arm, {"/Pivot:joint.type=cone", "/Pivot:rotation=0,90,0", "/Pivot:joint.swing_limit=30"}), 2);
        VERIFY_NEAR(cone.coordinate().value(), 30, 0.1);
        const JointReading rod = readingAt(
            withAll(arm, {"/Pivot:joint.type=distance", "/Pivot:joint.tether=rod", "/Pivot:position=0.5,2,0"}), 1);
        VERIFY_NEAR(rod.coordinate().value(), 2, 1e-4);
        VERIFY_NEAR(Vec3(rod.state.force), Vec3(0, 19.62, 0), 0.01);
    }

    void aBreakSaysItsForceAndItsTorque() {
        const QString flags = "simulate arm.orrery --until 1 --events --set /Pivot:joint.break_torque=5";
        const Json event = ask(flags)["events"][0];
        VERIFY_NEAR(event["strength"].get<double>(), 19.62, 0.01);
        VERIFY_NEAR(event["torque"].get<double>(), 9.81, 0.01);
        VERIFY_MENTIONS(must(call(flags)), "19.62 N, 9.81 N·m");
    }

    void aRobotPlotsTheJointsInIt() {
        Played played(sceneOf(levelArmNodes + R"(,
            {"id": 3, "name": "Lift", "position": [0, 0, 3], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 4, "name": "Rail", "type": "joint", "position": [0, 0, 3], "rotation": [-90, 0, 0],
             "joint": {"type": "slider", "a": 3, "servo": true, "target_travel": 5, "max_speed": 0.5}},
            {"id": 5, "name": "Robot", "children": [1, 2, 3, 4]})"));
        for (const auto& [quantity, expected] :
             std::initializer_list<std::pair<Quantity, std::vector<double>>>{{Quantity::JointAngle, {0}},
                                                                             {Quantity::JointTravel, {0.5}},
                                                                             {Quantity::TurnSpeed, {0}},
                                                                             {Quantity::SlideSpeed, {0.5}},
                                                                             {Quantity::TurnEffort, {9.81}},
                                                                             {Quantity::SlideEffort, {9.81}},
                                                                             {Quantity::JointForce, {19.62, 9.81}},
                                                                             {Quantity::JointTorque, {9.81, 0}},
                                                                             {Quantity::JointError, {0, 0}}}) {
            const std::vector<double> values = plotted(played, quantity, "/Robot", 1);
            QCOMPARE(values.size(), expected.size());
            for (std::size_t index = 0; index < values.size(); ++index)
                VERIFY_NEAR(values[index], expected[index], 0.01);
        }
        QCOMPARE(plotted(played, Quantity::JointForce, "/Robot/Lift", 1).size(), 1U);
        QCOMPARE(plotted(played, Quantity::JointAngle, "/Robot/Rail", 1).size(), 0U);
    }

    void csvHasARowForEachAxisOfAJointThatHolds() {
        const auto rowsOf = [&](const QString& flags) {
            must(call("simulate arm.orrery --until 1 --csv out.csv --joints --set /:fps=10" + flags));
            return QString::fromStdString(folder_.read("out.csv")).trimmed().split('\n');
        };
        const QStringList rows = rowsOf("");
        QCOMPARE(rows.size(), 1 + 11);
        const QStringList columns = rows.front().split(',');
        const QStringList cells = rows.back().split(',');
        QCOMPARE(cells.size(), columns.size());
        QCOMPARE(cells.mid(0, 6).join(' '), "1 10 /Pivot default hinge angle");
        for (const auto& [column, value] :
             {std::pair("angle_deg", 0.0), {"effort_N_m", 9.81}, {"fy_N", 19.62}, {"tz_N_m", 9.81}})
            VERIFY_NEAR(cells[columns.indexOf(column)].toDouble(), value, 0.01);
        QCOMPARE(cells[columns.indexOf("travel_m")], "");
        QCOMPARE(rowsOf(" --set /Pivot:joint.type=wheel").size(), 1 + 3 * 11);
        QCOMPARE(rowsOf(" --set /Pivot:joint.type=fixed --set /Pivot:despawn=0.45").size(), 1 + 5);
        VERIFY_FAILS(call("simulate arm.orrery --joints"), "--csv");
    }

    void aTensorGivesBackTheBoxThatHasIt() {
        const Mat3 turn = mat3_cast(quatFromEuler({20, 30, 40}));
        const Vec3 square = Vec3(3, 2, 1) * Vec3(3, 2, 1);
        const Vec3 moments = 5.0 / 12 * (square.x + square.y + square.z - square);
        const auto inertia = PrincipalInertia::of(turn * diagonal(moments) * transpose(turn));
        VERIFY_NEAR(inertia.boxSize(5), Vec3(3, 2, 1), 1e-9);
        for (int axis = 0; axis < 3; ++axis)
            VERIFY_NEAR(std::abs(dot(inertia.axes * unitAxis(axis), turn[axis])), 1, 1e-9);
    }
};

ORRERY_SUITE(JointReadingsTest)

} // namespace orrery::test

#include "joint_readings_test.moc"
