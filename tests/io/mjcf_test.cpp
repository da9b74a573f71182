#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/maps.h"
#include "tests/io/robot_files.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {

class MjcfTest : public QObject {
    Q_OBJECT

    const std::string floor_ = "<geom name='floor' type='plane' size='0 0 1'/>";
    /// Level, of 2 kg and 1 m along X, and hinged about Y.
    const std::string bar_ = "<body name='bar' pos='0 0 2'><joint name='hip' axis='0 1 0'/>"
                             "<geom type='box' size='0.5 0.05 0.05' pos='0.5 0 0' mass='2'/></body>";
    ScratchFolder folder_;

    Result<LoadedScene> open(std::string_view world, std::string_view sections = "") const {
        return openScene(
            folder_.write("m.xml", fmt::format("<mujoco>{}\n<worldbody>{}</worldbody></mujoco>", sections, world)));
    }

    Scene sceneFrom(std::string_view world, std::string_view sections = "") const {
        return must(open(world, sections)).scene;
    }

    /// Of radius 0.1, and free.
    static std::string ball(std::string_view name, double height, std::string_view more = "") {
        return fmt::format("<body name='{0}' pos='0 0 {1}'><freejoint/><geom name='{0}' size='0.1' {2}/></body>", name,
                           height, more);
    }

    double massOf(std::string_view geoms, std::string_view sections = "") const {
        return robotNode(sceneFrom(fmt::format("<body name='b'><freejoint/>{}</body>", geoms), sections), "/m/b")
            .get(attr::bodyMass);
    }

private slots:
    void everyFormOfOrientationAgrees() {
        const auto tipFor = [&](const char* form, const char* compiler = "") {
            return Played(sceneFrom(fmt::format("<body name='b' {}><site name='tip' pos='1 2 3'/></body>", form),
                                    compiler))
                .position("/m/b/tip", 0);
        };
        const Vec3 cycled(3, 2, -1); // X goes to Y, Y to Z and Z to X.
        for (const char* form : {"quat='1 1 1 1'", "axisangle='1 1 1 120'", "xyaxes='0 2 0 0 1 1'", "euler='90 90 0'"})
            VERIFY_NEAR(tipFor(form), cycled, 1e-5);
        VERIFY_NEAR(tipFor("euler='1.5707963 0 1.5707963'", "<compiler angle='radian' eulerseq='XYZ'/>"), cycled, 1e-5);
        VERIFY_NEAR(tipFor("zaxis='2 0 0'"), Vec3(3, -1, -2), 1e-5);
        VERIFY_NEAR(Played(sceneFrom("<frame pos='1 0 0' euler='0 0 90'><body name='b' pos='1 0 0'/></frame>"))
                        .position("/m/b", 0),
                    Vec3(1, 0, -1), 1e-6);
    }

    void classesNestAndFillInWhatIsMissing() {
        const Scene scene = sceneFrom("<body name='b' childclass='thin'><geom name='handed'/><geom name='own' "
                                      "class='main'/><geom name='part' size='4'/></body>",
                                      "<default><geom type='box' size='1 2 3'/><default class='thin'><geom size='0.5 "
                                      "0.25'/></default></default>");
        QCOMPARE(robotNode(scene, "/m/b/handed").get(attr::shapeSize), Vec3(1, 0.5, 6));
        QCOMPARE(robotNode(scene, "/m/b/own").get(attr::shapeSize), Vec3(2, 4, 6));
        QCOMPARE(robotNode(scene, "/m/b/part").get(attr::shapeSize), Vec3(8, 0.5, 6));
    }

    void massComesFromDensityUnlessItIsGiven() {
        using std::numbers::pi;
        folder_.write("parts/wedge.stl", wedgeStl);
        const std::string stated =
            "<geom type='box' size='1 1 1' density='1'/><inertial pos='0 0 0' mass='3' diaginertia='1 1 1'/>";
        VERIFY_NEAR(massOf("<geom type='capsule' size='0.1' fromto='0 0 0 0 3 4'/>"), 1000 * pi * (0.05 + 0.004 / 3),
                    1e-4);
        VERIFY_NEAR(massOf("<geom type='cylinder' size='1 2' density='1'/><geom size='1' mass='2'/>"), 4 * pi + 2,
                    1e-6);
        VERIFY_NEAR(massOf("<geom type='mesh' mesh='wedge' density='5'/>",
                           "<compiler meshdir='parts'/><asset><mesh file='wedge.stl' scale='2 1 1'/></asset>"),
                    10, 1e-6);
        VERIFY_NEAR(
            massOf("<geom type='mesh' mesh='w'/>", "<asset><mesh name='w' vertex='0 0 0 1 0 0 0 2 0 0 0 3'/></asset>"),
            1000, 1e-3);
        QCOMPARE(massOf(stated), 3.0);
        QCOMPARE(massOf(stated, "<compiler inertiafromgeom='true'/>"), 8.0);
        QCOMPARE(massOf(stated, "<compiler settotalmass='14'/>"), 14.0);

        const Node dumbbell = robotNode(
            sceneFrom(
                "<body name='b'><freejoint/><geom size='1' mass='1'/><geom size='1' mass='3' pos='4 0 0'/></body>"),
            "/m/b");
        QCOMPARE(dumbbell.get(attr::bodyMassOffset), Vec3(3, 0, 0));
        VERIFY_NEAR(dumbbell.get(attr::bodyInertia)[1], 0.4 * 4 + 9 + 3, 1e-6);
    }

    void severalJointsOfOneBodyActInOrder() {
        const Scene scene =
            sceneFrom("<body name='b' pos='0 0 1'><joint name='x' type='slide' axis='1 0 0'/><joint name='z'/>"
                      "<joint name='y' axis='0 1 0' pos='-1 0 0'/><geom size='0.1'/></body>");
        Played played(with(with(with(scene, "/m/x:joint.travel=3"), "/m/z:joint.angle=90"), "/m/y:joint.angle=-90"));
        VERIFY_NEAR(played.position("/m/b", 0), Vec3(3, 2, 1), 1e-5);
        VERIFY_NEAR(Played(scene).position("/m/b", 0.1).y, 1 - 9.81 * 0.01 / 2, 0.005);
    }

    void refIsTheCoordinateOfThePoseInTheFile() {
        const Scene scene =
            sceneFrom("<body name='b'><joint name='j' ref='90'/><geom name='g' size='0.1' pos='1 0 0'/></body>");
        Played played(scene);
        VERIFY_NEAR(played.position("/m/b/g", 0), Vec3(1, 0, 0), 1e-5);
        VERIFY_NEAR(coordinateOf(played, "/m/j", 0), std::numbers::pi / 2, 1e-5);
        VERIFY_NEAR(Played(with(scene, "/m/j:joint.angle=0")).position("/m/b/g", 0), Vec3(0, 0, 1), 1e-5);
    }

    void springsLimitsAndOptionsAct() {
        const char* spring = "<default><joint stiffness='5' springref='30' damping='3' range='-10 20'/></default>";
        const auto restsAt = [&](const std::string& options) {
            Played played(sceneFrom(bar_, spring + options));
            return glm::degrees(coordinateOf(played, "/m/hip", 5));
        };
        VERIFY_NEAR(restsAt(""), 20, 0.1);
        VERIFY_NEAR(restsAt("<option gravity='0 0 50'/>"), -10, 0.1);
        VERIFY_NEAR(restsAt("<option><flag gravity='disable' limit='disable'/></option>"), 30, 0.2);
    }

    void aBallJointSwingsWithinItsRange() {
        Played played(sceneFrom("<body name='b'><joint type='ball' range='0 30' damping='1'/><geom name='g' size='0.1' "
                                "pos='1 0 0'/></body>"));
        VERIFY_NEAR(played.position("/m/b/g", 3).y, -0.5, 0.01);
    }

    void masksPairsAndExclusionsFilterContacts() {
        const auto heightOf = [&](std::string_view geom, std::string_view sections = "") {
            return Played(sceneFrom(floor_ + ball("b", 0.2, geom), sections)).position("/m/b", 1).y;
        };
        VERIFY_NEAR(heightOf(""), 0.1, 2e-3);
        VERIFY_NEAR(heightOf("contype='2' conaffinity='3'"), 0.1, 2e-3);
        VERIFY_NEAR(heightOf("contype='0' conaffinity='0'", "<contact><pair geom1='b' geom2='floor'/></contact>"), 0.1,
                    2e-3);
        QVERIFY(heightOf("contype='2' conaffinity='2'") < -4);
        QVERIFY(heightOf("", "<contact><exclude body1='world' body2='b'/></contact>") < -4);
        QVERIFY(heightOf("", "<option><flag contact='disable'/></option>") < -4);
    }

    void aChildPassesThroughItsParentUnlessThatIsFixed() {
        const auto travelOn = [&](std::string_view parentJoint, std::string_view sections = "") {
            Played played(sceneFrom(
                fmt::format(
                    "<body name='p'>{}<geom size='0.1' pos='1 0 0'/><body name='part'><geom size='0.1'/></body>"
                    "<body name='c' pos='0 0 0.3'><joint name='j' type='slide'/><geom size='0.1'/></body></body>",
                    parentJoint),
                sections));
            return coordinateOf(played, "/m/p/j", 1);
        };
        VERIFY_NEAR(travelOn(""), -0.1, 2e-3);
        QVERIFY(travelOn("<joint/>") < -4);
        VERIFY_NEAR(travelOn("<joint/>", "<option><flag filterparent='disable'/></option>"), -0.1, 2e-3);
    }

    void aPositionActuatorIsAServoThatGivesWay() {
        for (const char* actuator :
             {"<position joint='hip' kp='400' kv='20'/>", "<position joint='hip' kp='100' gear='2' dampratio='1'/>",
              "<general joint='hip' biastype='affine' gainprm='400' biasprm='0 -400 -20'/>"}) {
            Played played(sceneFrom(bar_, fmt::format("<actuator>{}</actuator>", actuator)));
            VERIFY_NEAR(coordinateOf(played, "/m/hip", 2), 9.81 / 400, 2e-4);
        }
        const Node critical = robotNode(
            sceneFrom(bar_, "<actuator><position joint='hip' kp='100' dampratio='1' forcerange='-7 7'/></actuator>"),
            "/m/hip");
        VERIFY_NEAR(glm::degrees(critical.get(attr::jointServoTurnDamping)), 2 * std::sqrt(100 * (0.5 + 2 * 1.01 / 12)),
                    1e-5);
        QCOMPARE(critical.get(attr::jointMotorTorque), 7.0);
    }

    void motorsWaitForAnInput() {
        const Node motor = robotNode(
            sceneFrom(bar_, "<actuator><motor joint='hip' gear='40' ctrlrange='-2 2'/></actuator>"), "/m/hip");
        QVERIFY(!motor.get(attr::jointServo) && !motor.get(attr::jointMotor));
        QCOMPARE(motor.get(attr::jointMotorTorque), 80.0);
        Played wheel(with(sceneFrom(bar_, "<actuator><velocity joint='hip' kv='50'/></actuator>"),
                          "/m/hip:joint.motor_spin=90"));
        VERIFY_NEAR(coordinateOf(wheel, "/m/hip", 1), std::numbers::pi / 2, 0.02);
    }

    void aGripperFollowsItsOneActuatorAndItsKeyframe() {
        const std::string fingers =
            "<body name='a'><joint name='left' type='slide' axis='1 0 0' damping='40'/><geom size='0.1' "
            "contype='0'/></body>"
            "<body name='b' pos='0 1 0'><joint name='right' type='slide' axis='1 0 0'/><geom size='0.1'/></body>";
        const std::string geared = "<equality><joint joint1='left' joint2='right' polycoef='0 -2'/></equality>"
                                   "<keyframe><key name='open' qpos='0 0' ctrl='0.2'/></keyframe>";
        for (const char* drive : {"<actuator><position joint='left' kp='300'/></actuator>",
                                  "<tendon><fixed name='t'><joint joint='left' coef='0.5'/><joint joint='right' "
                                  "coef='-1'/></fixed></tendon>"
                                  "<actuator><position tendon='t' kp='300'/></actuator>"}) {
            const auto [scene, warnings] = must(open(fingers, geared + drive));
            QCOMPARE(warnings, Warnings());
            Played idle(scene);
            VERIFY_NEAR(coordinateOf(idle, "/m/left", 3), 0, 1e-6);
            Played keyed(with(scene, "/m/open:clip.plays=true"));
            VERIFY_NEAR(coordinateOf(keyed, "/m/left", 3), 0.2, 1e-3);
            VERIFY_NEAR(coordinateOf(keyed, "/m/right", 3), -0.1, 1e-3);
        }
    }

    void aKeyframeThatPlaysIsTheStart() {
        const Scene scene =
            sceneFrom(ball("b", 1) + bar_,
                      "<keyframe><key name='rest'/><key name='down' qpos='1 2 3 1 0 0 0 1.5707963'/></keyframe>");
        VERIFY_NEAR(Played(scene).position("/m/b", 0), Vec3(0, 1, 0), 1e-6);
        Played played(with(scene, "/m/down:clip.plays=true"));
        VERIFY_NEAR(played.position("/m/b", 0), Vec3(1, 3, -2), 1e-6);
        VERIFY_NEAR(played.position("/m/bar/box", 1), Vec3(0, 1.5, 0), 1e-4);
        VERIFY_FAILS(open(bar_, "<keyframe><key qpos='1 2'/></keyframe>"), "does not fit");

        Played moved(with(sceneFrom(bar_, "<actuator><position joint='hip' kp='1e5' kv='500'/></actuator>"
                                          "<keyframe><key qpos='0'/><key time='2' qpos='1'/></keyframe>"),
                          "/m/Keyframes:clip.plays=true"));
        VERIFY_NEAR(coordinateOf(moved, "/m/hip", 1), 0.5, 0.01);
    }

    void connectAndWeldHoldBodies() {
        Played hung(sceneFrom(ball("b", 1), "<equality><connect body1='b' anchor='1 0 0'/></equality>"));
        VERIFY_NEAR(distance(hung.position("/m/b", 0.5), Vec3(1, 1, 0)), 1, 1e-3);
        QVERIFY(hung.position("/m/b", 0.5).y < 0.5);
        Played welded(sceneFrom("<body name='hand' mocap='true' pos='1 0 0'/>" + ball("b", 1),
                                "<equality><weld body1='hand' body2='b'/></equality>"));
        VERIFY_NEAR(welded.position("/m/b", 1), Vec3(0, 1, 0), 1e-3);
    }

    void aLoopIsClosedInThePoseOfTheFile() {
        const std::string bar = "<geom size='0.1' pos='0.5 0 0' contype='0' conaffinity='0'/>";
        Played played(
            sceneFrom(fmt::format("<body name='a'><joint ref='40'/>{0}<body name='b' pos='1 0 0'><joint ref='-70'/>{0}"
                                  "<body name='c' pos='0 1 0'><joint ref='10'/>{0}</body></body></body>",
                                  bar),
                      "<equality><connect body1='c' anchor='-1 0 0'/></equality>"));
        for (const double time : {0, 1})
            VERIFY_NEAR(played.position("/m/a/b/c/sphere", time), Vec3(1.5, 0, -1), 1e-4);
    }

    void groupsAndMaterialsSayWhatIsDrawn() {
        const Scene scene = sceneFrom(
            "<body name='b'><geom name='skin' size='1' contype='0' conaffinity='0' material='grid'/><geom name='hull' "
            "size='1' group='3'/>"
            "<geom name='red' size='1' material='grid' rgba='1 0 0 0.5'/></body>",
            "<asset><texture name='t' builtin='checker'/><material name='grid' texture='t' rgba='0 1 0 1'/></asset>");
        QCOMPARE(robotNode(scene, "/m/b/skin").get(attr::shapeCollision), ShapeCollision::None);
        QVERIFY(!robotNode(scene, "/m/b/hull").get(attr::visible));
        QVERIFY(!scene.materialOf(robotNode(scene, "/m/b/skin")).get(attr::texture).empty());
        QCOMPARE(scene.materialOf(robotNode(scene, "/m/b/skin")).get(attr::color), Vec3(0, 1, 0));
        QCOMPARE(scene.materialOf(robotNode(scene, "/m/b/red")).get(attr::color), Vec3(1, 0, 0));
    }

    void includesAreSplicedInWithinLimits() {
        folder_.write("arm/arm.xml", "<mujocoinclude><include file='bar.xml'/></mujocoinclude>");
        folder_.write("arm/bar.xml", "<mujoco>" + bar_ + "</mujoco>");
        QCOMPARE(robotNode(sceneFrom("<include file='arm/arm.xml'/>"), "/m/bar").get(attr::bodyMass), 2.0);
        folder_.write("arm/bar.xml", "<mujoco>\n\n<body name='bar'><geom/></body></mujoco>");
        VERIFY_FAILS(open("<include file='arm/arm.xml'/>"), "bar.xml, line 3: <geom> of body \"bar\" needs a size");
        VERIFY_FAILS(open("<include file='gone.xml'/>"), "line 2: <include> names \"gone.xml\"");
        VERIFY_FAILS(open("<include file='m.xml'/>"), "include itself");
        VERIFY_FAILS(openScene(folder_.write("inner/m.xml", "<mujoco><include file='../arm/bar.xml'/></mujoco>")),
                     "--allow");
        for (int level = 0; level < 30; ++level)
            folder_.write(
                QString("%1.xml").arg(level),
                fmt::format("<mujoco><include file='{0}.xml'/><include file='{0}.xml'/></mujoco>", level + 1));
        folder_.write("30.xml", "<mujoco/>");
        VERIFY_FAILS(open("<include file='0.xml'/>"), "limit of 1000 included files");
    }

    void mistakesAreRefusedByName() {
        VERIFY_FAILS(open("<body name='b'><geom class='thin'/></body>"),
                     "line 2: <geom> of body \"b\" is of the class \"thin\"");
        VERIFY_FAILS(open("<geom type='mesh' mesh='gear'/>"), "\"gear\", which is not among the assets");
        VERIFY_FAILS(open(bar_, "<actuator><motor joint='knee'/></actuator>"), "joint=\"knee\"");
        VERIFY_FAILS(open(bar_ + bar_), "body \"bar\" has the same name");
        VERIFY_FAILS(open("<body><body><freejoint/></body></body>"), "is free");
        VERIFY_FAILS(open("<body quat='0 0 0 0'/>"), "no rotation");
        VERIFY_FAILS(open("<geom type='blob'/>"), "type=\"blob\"");
        VERIFY_FAILS(openScene(folder_.write("other.xml", "<sdf><model/></sdf>")),
                     "its root element is <sdf>, and not <mujoco>");
        VERIFY_FAILS(openScene(folder_.write("part.xml", "<mujocoinclude/>")), "open the file that includes it");
    }

    void warningsNameWhatIsMissingOrLeftOut() {
        QCOMPARE(must(open(bar_ + "<light/>", "<option viscosity='1'/><sensor/><tendon><spatial/></tendon>")).warnings,
                 Warnings{"these are left out: <light>; <sensor>; tendons; viscosity of <option>"});
        VERIFY_MENTIONS(
            must(open("<geom type='mesh' mesh='gone'/>", "<asset><mesh file='gone.obj'/></asset>")).warnings,
            "placeholder for \"gone.obj\"");
    }
};

ORRERY_SUITE(MjcfTest)

} // namespace orrery::test

#include "mjcf_test.moc"
