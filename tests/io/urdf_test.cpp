#include "engine/authoring/create.h"
#include "engine/authoring/reimport/reimport.h"
#include "engine/io/files/file_access.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/maps.h"
#include "tests/io/robot_files.h"
#include "tests/support/suite.h"

#include <QImage>
#include <QScopeGuard>
#include <QStringEncoder>

namespace orrery::test {

/// The arm is a level bar of 2 kg and 1 m along X, hinged about Y at a height of 1 m.
class UrdfTest : public QObject {
    Q_OBJECT

    const std::string bar_ =
        "<inertial><origin xyz='0.5 0 0'/><mass value='2'/><inertia ixx='0.01' iyy='0.2' izz='0.2'/></inertial>\n"
        "<collision><origin xyz='0.5 0 0'/><geometry><box size='1 0.1 0.1'/></geometry></collision>";
    ScratchFolder folder_;

    static std::string link(std::string_view name, std::string_view inside = "") {
        return fmt::format("<link name='{}'>{}</link>\n", name, inside);
    }

    static std::string joint(std::string_view name, std::string_view type, std::string_view parent,
                             std::string_view child, std::string_view inside = "") {
        return fmt::format("<joint name='{}' type='{}'><parent link='{}'/><child link='{}'/>{}</joint>\n", name, type,
                           parent, child, inside);
    }

    static std::string visual(std::string_view geometry, std::string_view more = "") {
        return fmt::format("<visual><geometry>{}</geometry>{}</visual>", geometry, more);
    }

    static std::string drawing(std::string_view file) {
        return link("a", visual(fmt::format("<mesh filename='{}'/>", file)));
    }
    static std::string robot(std::string_view inside) {
        return fmt::format("<robot name='any'>\n{}</robot>\n", inside);
    }

    std::string arm(std::string_view inJoint = "", std::string_view type = "revolute") const {
        return link("base") + link("bar", bar_) +
               joint("hip", type, "base", "bar", fmt::format("<origin xyz='0 0 1'/><axis xyz='0 1 0'/>{}", inJoint));
    }

    Result<LoadedScene> open(std::string_view inside, const ImportOptions& options = {},
                             const QString& name = "r.urdf") const {
        return openScene(folder_.write(name, robot(inside)), options);
    }

    Scene sceneFrom(std::string_view inside, const ImportOptions& options = {}) const {
        return must(open(inside, options)).scene;
    }

    static double effortAt(Played& played, std::string_view path, double time) {
        return played.at(time).jointStateOf(played.occurrence(path)).value().efforts[AboutZ];
    }

private slots:
    void linksNestAndFollowTheirJoints() {
        const Scene scene =
            sceneFrom(joint("knee", "prismatic", "bar", "tip", "<origin xyz='1 0 0' rpy='0 0 1.570796327'/>") +
                      link("tip") + arm());
        VERIFY_NEAR(Played(scene).position("/r/base/bar/tip", 0), Vec3(1, 1, 0), 1e-6);
        const Scene posed = with(with(scene, "/r/base/hip:joint.angle=90"), "/r/base/bar/knee:joint.travel=0.25");
        VERIFY_NEAR(Played(posed).position("/r/base/bar/tip", 0), Vec3(0, 0, -0.25), 1e-6);
        QCOMPARE(robotNode(scene, "/r/base").get(attr::bodyType), BodyType::Static);
        QCOMPARE(robotNode(scene, "/r/base/hip").get(attr::jointA), idIn(scene, "/r/base/bar"));
    }

    void aServoHoldsTheStartWithinTheEffort() {
        for (const char* limit : {"", "<limit effort='0' lower='0' upper='0'/>", "<limit effort='10'/>"}) {
            Played played(
                sceneFrom(arm(limit) + link("tool") + joint("mount", "fixed", "bar", "tool", "<origin xyz='1 0 0'/>")));
            VERIFY_NEAR(coordinateOf(played, "/r/base/hip", 1), 0, 1e-4);
            VERIFY_NEAR(effortAt(played, "/r/base/hip", 1), -9.81, 0.01);
        }
        Played weak(sceneFrom(arm("<limit effort='5'/>")));
        QVERIFY(coordinateOf(weak, "/r/base/hip", 0.4) > 0.3);
    }

    void limitsAndDynamicsAreConverted() {
        const char* details = "<limit lower='0.5' upper='4' velocity='2'/><dynamics damping='3' friction='0.25'/>";
        const Node hinge = robotNode(sceneFrom(arm(details)), "/r/base/hip");
        VERIFY_NEAR(hinge.get(attr::jointAngle), glm::degrees(0.5), 1e-9);
        VERIFY_NEAR(hinge.get(attr::jointMaxAngle), glm::degrees(4.0), 1e-9);
        VERIFY_NEAR(hinge.get(attr::jointMaxSpin), glm::degrees(2.0), 1e-9);
        VERIFY_NEAR(hinge.get(attr::jointTurnDamping), glm::radians(3.0), 1e-9);
        QCOMPARE(hinge.get(attr::jointFrictionTorque), 0.25);
        const Node slider = robotNode(sceneFrom(arm(details, "prismatic")), "/r/base/hip");
        QCOMPARE(slider.get(attr::jointTravel), 0.5);
        QCOMPARE(slider.get(attr::jointSlideDamping), 3.0);
        QVERIFY(!robotNode(sceneFrom(arm(details, "continuous")), "/r/base/hip").get(attr::jointLimited));
        QVERIFY(!robotNode(sceneFrom(arm("<limit lower='0' upper='0'/>")), "/r/base/hip").get(attr::jointLimited));
    }

    void planarAndFloatingJointsMoveAsTheySay() {
        VERIFY_NEAR(Played(sceneFrom(arm("", "floating"))).position("/r/base/bar", 1), Vec3(0, 1 - 9.81 / 2, 0), 0.05);
        const Scene planar = sceneFrom(arm("", "planar"));
        VERIFY_NEAR(Played(planar).position("/r/base/bar", 1), Vec3(0, 1, 0), 1e-3);
        const Vec3 moved =
            Played(with(planar, "/r/base/hip:joint.target_offsets=[0.3,0.4,0]")).position("/r/base/bar", 2);
        VERIFY_NEAR(distance(moved, Vec3(0, 1, 0)), 0.5, 1e-3);
        VERIFY_NEAR(moved.z, 0, 1e-4);
    }

    void aMimicFollows() {
        const Scene scene =
            sceneFrom(arm() + link("jaw", bar_) +
                      joint("grip", "prismatic", "base", "jaw", "<mimic joint='hip' multiplier='-0.2' offset='0.1'/>"));
        Played played(with(scene, "/r/base/hip:joint.target_angle=45"));
        VERIFY_NEAR(coordinateOf(played, "/r/base/grip", 0), 0.1, 1e-6);
        VERIFY_NEAR(coordinateOf(played, "/r/base/grip", 2), 0.1 - 0.2 * glm::radians(45.0), 1e-4);
    }

    void inertiaIsTurnedIntoTheLinksAxes() {
        const Node body =
            robotNode(sceneFrom(link("a", "<inertial><origin xyz='1 2 3' rpy='0 0 1.5707963267949'/><mass value='4'/>"
                                          "<inertia ixx='2' iyy='3' izz='4' ixy='0.1' ixz='0.2' iyz='0.3'/></inertial>"
                                          "<collision><geometry><sphere radius='1'/></geometry></collision>")),
                      "/r/a");
        QCOMPARE(body.get(attr::bodyMassOffset), Vec3(1, 2, 3));
        const std::array wanted{3.0, 2.0, 4.0, -0.1, -0.3, 0.2};
        for (std::size_t entry = 0; entry < wanted.size(); ++entry)
            VERIFY_NEAR(body.get(attr::bodyInertia)[entry], wanted[entry], 1e-9);
    }

    void onlyCollidersCollideAndOnlyWithOtherRobots() {
        const Scene one =
            with(sceneFrom(link("a", bar_ + visual("<sphere radius='3'/>")) + link("b", bar_) + link("c", bar_) +
                           joint("ab", "fixed", "a", "b") + joint("bc", "floating", "b", "c")),
                 "/r/a:body.type=dynamic");
        const Scene two =
            must(insertScene(must(insertScene(sceneOf(floorNode), with(one, "/r:position=[0,0.05,0]"), {})).scene,
                             with(with(one, "/r:position=[0,0.3,0]"), "/r/a/b/c:position=[0,5,0]"), {}))
                .scene;
        Played played(two);
        VERIFY_NEAR(played.position("/r/a/b/c", 1), Vec3(0, 0.05, 0), 2e-3);
        VERIFY_NEAR(played.position("/r 2/a", 1).y, 0.15, 3e-3);
        QVERIFY(!robotNode(one, "/r/a/Collider").get(attr::visible));
    }

    void shapesLieAlongTheFilesAxes() {
        folder_.write("wedge.stl", wedgeStl);
        for (const auto& [geometry, size] : {std::pair("<cylinder radius='1' length='5'/>", Vec3(2, 5, 2)),
                                             {"<capsule radius='1' length='5'/>", Vec3(2, 7, 2)},
                                             {"<box size='1 2 3'/>", Vec3(1, 3, 2)},
                                             {"<mesh filename='wedge.stl' scale='2 -1 1'/>", Vec3(2, 3, 2)}})
            VERIFY_NEAR(boundsOfShapes(sceneFrom(link("a", visual(geometry))), "/r").size(), size, 1e-5);
    }

    void colladaKeepsItsUnitAndNotItsUpAxis() {
        for (const char* up : {"Y_UP", "Z_UP"}) {
            folder_.write(
                "fin.dae",
                fmt::format(
                    "<COLLADA version='1.4.1'><asset><unit "
                    "meter='0.5'/><up_axis>{}</up_axis></asset><library_geometries>"
                    "<geometry id='g'><mesh><source id='p'><float_array id='f' count='9'>0 0 0 2 0 0 0 4 "
                    "6</float_array>"
                    "<technique_common><accessor source='#f' count='3' stride='3'><param name='X'/><param name='Y'/>"
                    "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
                    "<input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
                    "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry>"
                    "</library_geometries><library_visual_scenes><visual_scene id='s'><node id='n'><translate>2 0 "
                    "0</translate>"
                    "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
                    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>",
                    up));
            const Bounds bounds = boundsOfShapes(sceneFrom(drawing("fin.dae")), "/r");
            VERIFY_NEAR(bounds.min, Vec3(1, 0, -2), 1e-5);
            VERIFY_NEAR(bounds.max, Vec3(2, 3, 0), 1e-5);
        }
    }

    void materialsAreSharedByName() {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(Qt::red);
        QVERIFY(image.save(folder_.path("skin.png")));
        const std::string ball = "<sphere radius='1'/>";
        const Scene scene =
            sceneFrom("<material name='glass'><color rgba='0 0.5 1 0.25'/></material>" +
                      link("a", visual(ball, "<material name='glass'/>") + visual(ball, "<material name='glass'/>")) +
                      link("b", visual(ball, "<material name='skin'><texture filename='skin.png'/></material>")) +
                      joint("j", "fixed", "a", "b"));
        QCOMPARE(scene.materials().size(), std::size_t{2});
        QCOMPARE(scene.materialOf(robotNode(scene, "/r/a/Visual")).get(attr::color), Vec3(0, 0.5, 1));
        QCOMPARE(scene.materialOf(robotNode(scene, "/r/a/Visual")).get(attr::opacity), 0.25);
        QCOMPARE(scene.materialOf(robotNode(scene, "/r/a/b/Visual")).get(attr::texture).size(),
                 folder_.read("skin.png").size());
    }

    void aPackageIsFoundAboveTheFileOrOnThePath() {
        const auto warningsFor = [&](std::string_view mesh, const ImportOptions& options = {}) {
            return must(open(drawing(mesh), options, "src/own-main/urdf/r.urdf")).warnings;
        };
        for (const char* mesh : {"src/own-main/meshes/a.stl", "src/beside/b.stl", "opt/deep/far/c.stl"})
            folder_.write(mesh, wedgeStl);
        folder_.write("src/own-main/package.xml", "<package><name>own</name></package>");
        for (const char* mesh :
             {"package://own-main/meshes/a.stl", "package://own/meshes/a.stl", "$(find own)/meshes/a.stl"})
            QCOMPARE(warningsFor(mesh), Warnings());

        for (const char* mesh : {"package://beside/b.stl", "package://own/../beside/b.stl"})
            VERIFY_MENTIONS(warningsFor(mesh), "--allow");
        FileAccess access({folder_.path("src/beside")});
        QCOMPARE(warningsFor("package://beside/b.stl", {.access = &access}), Warnings());

        VERIFY_MENTIONS(warningsFor("package://far/c.stl"), "ROS_PACKAGE_PATH");
        const auto restore = qScopeGuard([home = qgetenv("HOME")] {
            qputenv("HOME", home);
            qunsetenv("ROS_PACKAGE_PATH");
        });
        qputenv("ROS_PACKAGE_PATH", (folder_.path("absent") + ':' + folder_.path("opt")).toUtf8());
        QCOMPARE(warningsFor("package://far/c.stl"), Warnings());
        qputenv("HOME", folder_.path("src").toUtf8());
        VERIFY_MENTIONS(warningsFor("package://src/beside/b.stl"), "--allow");
    }

    void aMissingOrDamagedMeshGetsAPlaceholder() {
        folder_.write("torn.stl", "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0\n");
        for (const std::string file : {"gone.stl", "torn.stl"}) {
            const auto [scene, warnings] = must(open(drawing(file)));
            VERIFY_MENTIONS(warnings, "line 2: <mesh> of link \"a\" has a placeholder for \"" + file);
            QCOMPARE(robotNode(scene, "/r/a/Visual").get(attr::shapeType), ShapeType::Box);
        }
        const Scene outlined = sceneFrom(link("a", bar_ + visual("<mesh filename='gone.stl'/>")));
        QVERIFY(robotNode(outlined, "/r/a/Collider").get(attr::visible));
    }

    void aBrokenTreeIsRefusedByLinkAndLine() {
        const std::string two = link("a") + link("b");
        const std::string ab = joint("j", "fixed", "a", "b");
        VERIFY_FAILS(open(two + joint("j", "fixed", "a", "forearm")),
                     "line 4: <child> of joint \"j\" names the link \"forearm\"");
        VERIFY_FAILS(open(two), "line 3: link \"b\" is joined to no parent");
        VERIFY_FAILS(open(two + link("a") + ab), "line 4: link \"a\" has the same name as the one on line 2");
        VERIFY_FAILS(open(two + ab + joint("k", "fixed", "a", "b")),
                     "line 5: joint \"k\" gives link \"b\" a second parent");
        VERIFY_FAILS(open(two + ab + joint("k", "fixed", "b", "a")),
                     "line 5: joint \"k\" makes link \"a\" its own ancestor");
        VERIFY_FAILS(open(two + joint("j", "screw", "a", "b")), "line 4: joint \"j\" has the type \"screw\"");
        VERIFY_FAILS(open(arm("<mimic joint='hip'/>")), "follow itself");
        VERIFY_FAILS(open(link("a", visual("<box size='1 2'/>"))),
                     "line 2: <box> of link \"a\" has size=\"1 2\", but needs 3");
        VERIFY_FAILS(open(link("a", visual("<sphere radius='0,5'/>"))), "decimals with a point");
        VERIFY_FAILS(open(link("a", "<inertial><mass value='-1'/></inertial>")), "must not be negative");
        VERIFY_FAILS(open(link("a", "\n<visual>")), "line 3: this is not well-formed XML");
        VERIFY_FAILS(open(""), "has no links");
    }

    void xacroMustBeExpandedButForDefaults() {
        VERIFY_FAILS(open("<xacro:leg side='left'/>" + link("a"), {}, "r.urdf.xacro"), "run `xacro r.urdf.xacro > ");
        VERIFY_FAILS(open(link("a", visual("<sphere radius='${width}'/>"))), "must be expanded");
        const Scene scene = sceneFrom(link("a", visual("<box size='$(optenv HOME 1 2) 3'/>")));
        QCOMPARE(robotNode(scene, "/r/a/Visual").get(attr::shapeSize), Vec3(1, 2, 3));
    }

    void oneWarningNamesWhatIsLeftOut() {
        QCOMPARE(must(open(arm())).warnings, Warnings());
        QCOMPARE(must(open(arm("<dynamics dampng='1'/>") + "<gazebo><plugin/></gazebo><transmission/>")).warnings,
                 Warnings{"these are left out: <gazebo>; <transmission>; dampng of <dynamics>"});
    }

    void itReadsAlikeHoweverItIsSaved() {
        const QByteArray plain = QByteArray::fromStdString(robot(arm()));
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(plain));
        const Node wanted = robotNode(sceneFrom(arm()), "/r/base/bar");
        for (const QByteArray& form : std::array<QByteArray, 4>{wide, "\xEF\xBB\xBF\n<?xml version='1.0'?>" + plain,
                                                                QByteArray(plain).replace("\n", "\r\n"),
                                                                QByteArray(plain).replace("0.5 0", " +5E-1\t\n0.")})
            for (const char* name : {"r.URDF", "r.xml"})
                QVERIFY(robotNode(must(openScene(folder_.write(name, viewOf(form)))).scene, "/r/base/bar") == wanted);
    }

    void unitAndUpConvertThePhysics() {
        const std::string text =
            arm("<limit effort='20'/>") + link("jaw", bar_) +
            joint("grip", "prismatic", "base", "jaw", "<limit lower='-1' upper='3'/><mimic joint='hip' offset='1'/>");
        const Scene scene = sceneFrom(text, {.unit = 0.5});
        Played played(scene);
        VERIFY_NEAR(effortAt(played, "/r/base/hip", 1), -9.81 / 2, 0.01);
        VERIFY_NEAR(coordinateOf(played, "/r/base/grip", 0), 0.5, 1e-6);
        VERIFY_NEAR(boundsOfShapes(scene, "/r/base/bar").max, Vec3(0.5, 0.525, 0.025), 1e-6);
        QCOMPARE(robotNode(scene, "/r/base/bar").get(attr::bodyInertia)[1], 0.05);
        QCOMPARE(robotNode(scene, "/r/base/hip").get(attr::jointMotorTorque), 10.0);
        QCOMPARE(robotNode(scene, "/r/base/grip").get(attr::jointMinTravel), -0.5);
        VERIFY_NEAR(robotNode(scene, "/r/base/grip").get(attr::jointFollowRatio), glm::radians(0.5), 1e-12);
        VERIFY_NEAR(
            Played(with(sceneFrom(text, {.up = 1}), "/r/base/hip:joint.angle=90")).position("/r/base/bar/Collider", 0),
            Vec3(0, 0, 0.5), 1e-6);
    }

    void reimportingKeepsEditsAndRejoinsLinks() {
        const std::string tool = link("tool", bar_);
        const Scene first = sceneFrom(arm() + tool + joint("mount", "fixed", "bar", "tool") + link("old") +
                                      joint("tie", "fixed", "bar", "old"));
        const Scene edited = with(must(insertScene(sceneOf(floorNode), first, {})).scene, "/r/base/hip:joint.angle=30");
        const Scene fresh = sceneFrom(link("new") + joint("extra", "fixed", "base", "new") +
                                      arm("<limit effort='7'/>") + tool + joint("mount", "fixed", "new", "tool"));
        Warnings warnings;
        const Scene merged = must(reimport(edited, idIn(edited, "/r"), fresh, warnings));
        QCOMPARE(warnings, Warnings());
        QCOMPARE(merged.nodes().size(), fresh.nodes().size() + 1);
        const Node& hip = robotNode(merged, "/r/base/hip");
        QCOMPARE(hip.get(attr::jointAngle), 30.0);
        QCOMPARE(hip.get(attr::jointMotorTorque), 7.0);
        QCOMPARE(hip.get(attr::jointA), idIn(edited, "/r/base/bar"));
        QCOMPARE(robotNode(merged, "/r/base/new/mount").get(attr::jointB), idIn(merged, "/r/base/new"));
    }

    void aFilePastALimitIsRefused() {
        std::string links;
        for (std::size_t count = 0; count <= 5000; ++count)
            links += link(std::to_string(count));
        VERIFY_FAILS(open(links), "limit of 5000 links");
        VERIFY_FAILS(open((QByteArray("<a>").repeated(1000) + QByteArray("</a>").repeated(1000)).toStdString()),
                     "1000 levels");
        VERIFY_FAILS(open(QByteArray("<a/>").repeated(500000).toStdString()), "500000 elements");
        QVERIFY(QFile::resize(folder_.path("r.urdf"), (64 << 20) + 1));
        VERIFY_FAILS(openScene(folder_.path("r.urdf")), "64 MiB");
    }
};

ORRERY_SUITE(UrdfTest)

} // namespace orrery::test

#include "urdf_test.moc"
