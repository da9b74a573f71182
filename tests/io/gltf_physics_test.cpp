#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <numbers>

namespace orrery::test {
namespace {

/// Shape 0 is a unit box, and shape 1 a slab whose top is 0.5 above its node. In `nodes`, `physics` stands for the
/// extension's object, and `lists` are the members of the file's.
std::unique_ptr<GltfFile> khronosFile(std::string_view nodes, std::string_view lists = "") {
    auto file = std::make_unique<GltfFile>(fmt::format(R"("nodes": [{}], "extensions": {{
        "KHR_physics_rigid_bodies": {{{}}},
        "KHR_implicit_shapes": {{"shapes": [{{"type": "box"}}, {{"type": "box", "box": {{"size": [40, 1, 40]}}}}]}}}})",
                                                       nodes, lists));
    for (Json& node : file->json["nodes"])
        if (node.contains("physics"))
            node["extensions"]["KHR_physics_rigid_bodies"] = node["physics"];
    return file;
}

/// `Bob` is 1 m along X from the joint's own frame, which is at the origin of the world.
Scene jointed(std::string_view joint) {
    return khronosFile(R"({"name": "Joint", "physics": {"joint": {"connectedNode": 2, "joint": 0}}},
        {"name": "Bob", "translation": [1, 0, 0], "children": [2],
         "physics": {"motion": {"mass": 2, "gravityFactor": 0}, "collider": {"geometry": {"shape": 0}}}},
        {"name": "End", "translation": [-1, 0, 0]})",
                       fmt::format(R"("physicsJoints": [{{{}}}])", joint))
        ->scene();
}

const Node& partOfModel(const Scene& scene, const std::string& path) {
    return scene.node(idIn(scene, "/m" + path));
}

/// A cube of that half width about a point, as an OBJ object.
std::string objCube(std::string_view name, const Vec3& centre, double half) {
    std::string text = fmt::format("o {}\n", name);
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = Bounds{centre - half, centre + half}.corner(corner);
        text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
    }
    return text + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
}

Bounds colliderBounds(const Scene& scene, const std::string& path) {
    Played played(scene);
    const Moment moment = played.at(0);
    const std::size_t body = played.occurrence("/m" + path);
    return transformed(cook(played.playback().bodyDefOf(body)->collider)->bounds,
                       {moment.tableau.placements[body].pose});
}

} // namespace

class GltfPhysicsTest : public QObject {
    Q_OBJECT

private slots:
    void aMotionIsInTheNodesFrame() {
        const Scene scene = khronosFile(R"({"name": "A", "rotation": [0, 0.7071068, 0, 0.7071068], "physics": {
            "collider": {"geometry": {"shape": 0}},
            "motion": {"mass": 3, "linearVelocity": [0, 0, 2], "angularVelocity": [0, 0, 3.14159265], "gravityFactor": 0.5,
                       "centerOfMass": [0, 0, 0.2], "inertiaDiagonal": [2, 3, 4], "inertiaOrientation": [0, 0, 0.7071068, 0.7071068]}}})")
                                ->scene();
        const Node& body = partOfModel(scene, "/A");
        QCOMPARE(body.get(attr::bodyMass), 3.0);
        QCOMPARE(body.get(attr::bodyVelocity), Vec3(2, 0, 0));
        QCOMPARE(body.get(attr::bodyAngularVelocity), Vec3(180, 0, 0));
        QCOMPARE(body.get(attr::bodyMassOffset), Vec3(0, 0, 0.2));
        QVERIFY(body.get(attr::bodyInertia) == Numbers({3, 2, 4, 0, 0, 0}));
        VERIFY_NEAR(Played(scene).position("/m/A", 1), Vec3(2, -9.81 / 4, 0), 0.01);
    }

    void zeroIsInfiniteAndNoMassIsThatOfWater() {
        const Scene scene = khronosFile(R"(
            {"name": "A", "physics": {"motion": {"mass": 0, "inertiaDiagonal": [0, 0, 0]}, "collider": {"geometry": {"shape": 0}}}},
            {"name": "B", "physics": {"motion": {}, "collider": {"geometry": {"shape": 0}}}})")
                                ->scene();
        QCOMPARE(partOfModel(scene, "/A").get(attr::bodyLockPosition), Axes::XYZ);
        QCOMPARE(partOfModel(scene, "/A").get(attr::bodyLockRotation), Axes::XYZ);
        QCOMPARE(partOfModel(scene, "/B").get(attr::bodyDensity), 1000.0);
    }

    void aKinematicBodyKeepsItsVelocities() {
        Played played(khronosFile(R"({"name": "A", "physics": {"collider": {"geometry": {"shape": 0}},
            "motion": {"isKinematic": true, "linearVelocity": [1, 0, 0], "angularVelocity": [0, 2, 0]}}})")
                          ->scene());
        VERIFY_NEAR(played.position("/m/A", 7), Vec3(7, 0, 0), 1e-6);
        VERIFY_NEAR(played.rotation("/m/A", 7), rotationAbout({0, 1, 0}, glm::degrees(14.0)), 1e-6);
    }

    void onlyCollidersCollide() {
        const auto file = khronosFile(R"(
            {"name": "A", "mesh": 0, "children": [1, 2], "physics": {"motion": {}}},
            {"name": "Drawn", "mesh": 0, "translation": [9, 0, 0]},
            {"name": "Solid", "translation": [0, 0, 3], "scale": [2, 1, 1], "physics": {"collider": {"geometry": {"shape": 0}}}},
            {"name": "ByNode", "physics": {"collider": {"geometry": {"node": 5}}}},
            {"name": "ByMesh", "physics": {"collider": {"geometry": {"mesh": 0, "convexHull": true}}}},
            {"translation": [50, 0, 0], "children": [6]}, {"mesh": 0, "translation": [0, 4, 0]})");
        file->json["scenes"] = Json::parse(R"([{"nodes": [0, 3, 4]}])");
        const auto [scene, warnings] = must(file->open());
        QCOMPARE(warnings, Warnings());
        QCOMPARE(colliderBounds(scene, "/A").min, Vec3(-1, -0.5, 2.5));
        QCOMPARE(colliderBounds(scene, "/A").max, Vec3(1, 0.5, 3.5));
        QCOMPARE(colliderBounds(scene, "/ByNode").max, Vec3(1, 5, 0));
        QCOMPARE(colliderBounds(scene, "/ByMesh").max, Vec3(1, 1, 0));
        VERIFY_NEAR(colliderBounds(file->scene({.unit = 0.5}), "/A").max, Vec3(0.5, 0.25, 1.75), 1e-9);
    }

    void aCapsulesHeightIsBetweenItsCaps() {
        const auto file = khronosFile(R"({"name": "A", "physics": {"collider": {"geometry": {"shape": 0}}}})");
        const auto topOf = [&](std::string_view shape) {
            file->json["extensions"]["KHR_implicit_shapes"]["shapes"][0] = Json::parse(shape);
            return colliderBounds(file->scene(), "/A").max;
        };
        VERIFY_NEAR(topOf(R"({"type": "capsule"})"), Vec3(0.25, 0.5, 0.25), 1e-6);
        VERIFY_NEAR(topOf(R"({"type": "capsule", "capsule": {"height": 2, "radiusTop": 0.1, "radiusBottom": 1}})"),
                    Vec3(1, 1.1, 1), 1e-6);
        VERIFY_NEAR(topOf(R"({"type": "cylinder", "cylinder": {"height": 2, "radiusTop": 1, "radiusBottom": 0}})"),
                    Vec3(1, 1, 1), 1e-6);
        VERIFY_NEAR(topOf(R"({"type": "plane", "plane": {"sizeX": 4, "sizeZ": 6}})"), Vec3(2, 0, 3), 1e-6);
    }

    void filtersApplyToEachColliderOfABody() {
        Played played(
            khronosFile(
                R"(
            {"name": "Floor", "translation": [0, -0.5, 0], "physics": {"collider": {"geometry": {"shape": 1}, "collisionFilter": 0}}},
            {"name": "Lands", "translation": [-3, 1, 0], "physics": {"motion": {}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 1}}},
            {"name": "Falls", "translation": [3, 1, 0], "physics": {"motion": {}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 2}}},
            {"name": "Sinks", "translation": [0, 2, 0], "children": [4, 5], "physics": {"motion": {}}},
            {"translation": [0, -1, 0], "physics": {"collider": {"geometry": {"shape": 0}, "collisionFilter": 3}}},
            {"translation": [0, 1, 0], "physics": {"collider": {"geometry": {"shape": 0}}}})",
                R"("collisionFilters": [{"collisionSystems": ["ground", "stone"]}, {"collideWithSystems": ["stone"]},
                                     {"collideWithSystems": ["water"]}, {"notCollideWithSystems": ["ground"]}])")
                ->scene());
        VERIFY_NEAR(played.position("/m/Lands", 2).y, 0.5, 0.01);
        QVERIFY(played.position("/m/Falls", 2).y < -10);
        VERIFY_NEAR(played.position("/m/Sinks", 2).y, -0.5, 0.01);
    }

    void aJointGetsTheSimplestKind_data() {
        QTest::addColumn<QByteArray>("limits");
        QTest::addColumn<QByteArray>("kind");
        const QByteArray pinned = R"({"linearAxes": [0, 1, 2], "max": 0})";
        const QByteArray upright = R"({"angularAxes": [0, 1, 2], "min": 0, "max": 0})";
        const auto row = [](const char* kind, const QByteArray& limits) {
            QTest::newRow(kind) << limits << QByteArray(kind);
        };
        row("fixed", pinned + "," + upright);
        row("point", pinned);
        row("hinge", pinned + R"(, {"angularAxes": [0, 2], "max": 0})");
        row("slider", upright + R"(, {"linearAxes": [1, 2], "max": 0})");
        row("cone", pinned + R"(, {"angularAxes": [1, 2], "max": 0.5})");
        row("distance", R"({"linearAxes": [0, 1, 2], "max": 2})");
        row("custom", upright);
    }

    void aJointGetsTheSimplestKind() {
        QFETCH(const QByteArray, limits);
        QFETCH(const QByteArray, kind);
        const Scene scene = jointed(fmt::format(R"("limits": [{}])", limits.toStdString()));
        QCOMPARE(attr::jointType.format(partOfModel(scene, "/Joint").attributes.value(attr::jointType)),
                 kind.toStdString());
    }

    void drivesPullAsTheirFormulaSays() {
        const std::string aboutY =
            R"("limits": [{"linearAxes": [0, 1, 2], "max": 0}, {"angularAxes": [0, 2], "max": 0}])";
        // With a damping of 1 for each unit of inertia, the spin is 1 - exp(-t), and the angle after 1 s is exp(-1).
        Played dragged(jointed(aboutY + R"(, "drives": [{"type": "angular", "mode": "acceleration", "axis": 1,
            "velocityTarget": 1, "damping": 1}])"));
        VERIFY_NEAR(dragged.position("/m/Bob", 1).z, -std::sin(std::exp(-1.0)), 0.005);

        // 2 kg on 8 N/m reach twice the target after half a period.
        Played sprung(jointed(R"("limits": [{"linearAxes": [0, 2], "max": 0}, {"angularAxes": [0, 1, 2], "max": 0}],
            "drives": [{"type": "linear", "mode": "force", "axis": 1, "positionTarget": 0.5, "stiffness": 8}])"));
        VERIFY_NEAR(sprung.position("/m/Bob", std::numbers::pi / 2), Vec3(1, 1, 0), 0.02);
    }

    void framesThatDifferAreBroughtTogether() {
        const Scene scene = jointed(R"("limits": [{"linearAxes": [0], "min": 0.25, "max": 0.25},
            {"linearAxes": [1, 2], "max": 0}, {"angularAxes": [0, 1, 2], "max": 0}])");
        QCOMPARE(partOfModel(scene, "/Joint").get(attr::jointStartOffset), Vec3(-0.25, 0, 0));
        VERIFY_NEAR(Played(scene).position("/m/Bob", 2), Vec3(1.25, 0, 0), 0.005);
    }

    void aTriggerIsABodyOfItsOwn() {
        const Scene scene = khronosFile(R"(
            {"name": "Both", "physics": {"motion": {}, "collider": {"geometry": {"shape": 0}}, "trigger": {"geometry": {"shape": 1}}}},
            {"name": "Zone", "children": [2, 3], "physics": {"trigger": {"nodes": [2]}}},
            {"name": "Part", "translation": [2, 0, 0], "physics": {"trigger": {"geometry": {"shape": 0}}}},
            {"name": "Other", "translation": [9, 0, 0], "physics": {"trigger": {"geometry": {"shape": 0}}}})")
                                ->scene();
        QVERIFY(!partOfModel(scene, "/Both").get(attr::colliderTrigger));
        QCOMPARE(colliderBounds(scene, "/Both").max, Vec3(0.5));
        for (const char* trigger : {"/Both/Trigger", "/Zone", "/Zone/Other"})
            QVERIFY(partOfModel(scene, trigger).get(attr::colliderTrigger));
        QCOMPARE(colliderBounds(scene, "/Zone").max, Vec3(2.5, 0.5, 0.5));
    }

    void omiFilesOfEachFormAreRead() {
        const GltfFile file(R"("extensions": {
            "OMI_physics_gravity": {"gravity": 2},
            "OMI_physics_shape": {"shapes": [{"type": "capsule", "capsule": {"radius": 0.1, "height": 1}},
                                             {"type": "capsule"}, {"type": "convex", "convex": {"mesh": 0}}]},
            "OMI_physics_joint": {"constraints": [{"linearAxes": [0, 1, 2]}, {"angularAxes": [0, 1]}],
                                  "physicsJoints": [{"limits": [{"linearAxes": [0, 1, 2], "min": 0, "max": 0}]}]}},
            "nodes": [
                {"name": "Old", "children": [1], "extensions": {"OMI_physics_body": {"type": "rigid", "mass": 4}}},
                {"extensions": {"OMI_physics_shape": {"shape": 0}}},
                {"name": "New", "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic"}, "collider": {"shape": 1}}}},
                {"name": "Hinge", "extensions": {"OMI_physics_joint": {"constraints": [0, 1], "nodeA": 2, "nodeB": 0}}},
                {"name": "Pin", "extensions": {"OMI_physics_joint": {"joint": 0, "connectedNode": 2}}},
                {"name": "Wall", "children": [6], "extensions": {"OMI_physics_body": {"collider": {}}}},
                {"name": "Brick", "extensions": {"OMI_physics_body": {"collider": {"shape": 1}}}},
                {"name": "Well", "extensions": {"OMI_physics_body": {"trigger": {"shape": 2}},
                    "OMI_physics_gravity": {"type": "directional", "gravity": 3, "directional": {"direction": [1, 0, 0]}}}}])");
        const auto [scene, warnings] = must(file.open());
        QCOMPARE(warnings, Warnings());
        QCOMPARE(scene.settings().get(attr::gravity), Vec3(0, -2, 0));
        QCOMPARE(partOfModel(scene, "/Old").get(attr::bodyMass), 4.0);
        VERIFY_NEAR(colliderBounds(scene, "/Old").max.y, 0.5, 1e-6);
        VERIFY_NEAR(colliderBounds(scene, "/New").max.y, 1, 1e-6);
        QCOMPARE(partOfModel(scene, "/Hinge").get(attr::jointType), JointType::Hinge);
        QCOMPARE(partOfModel(scene, "/Hinge").get(attr::jointA), idIn(scene, "/m/Old"));
        QCOMPARE(partOfModel(scene, "/Pin").get(attr::jointType), JointType::Point);
        QVERIFY(partOfModel(scene, "/Wall").hasBody() && !partOfModel(scene, "/Wall/Brick").hasBody());
        QCOMPARE(partOfModel(scene, "/Well").get(attr::triggerGravity), Vec3(3, -2, 0));
    }

    void whatIsWrongOrCannotBeKeptIsNamed() {
        const auto file = khronosFile(R"(
            {"name": "A", "physics": {"motion": {"mass": "heavy"}, "collider": {"geometry": {"shape": 7}, "physicsMaterial": 0}}},
            {"name": "Soft", "physics": {"joint": {"connectedNode": 0, "joint": 0}}},
            {"name": "Loose", "physics": {"joint": {"connectedNode": 1, "joint": 0}}},
            {"name": "Lost", "physics": {"joint": {"connectedNode": 99, "joint": 0}}})",
                                      R"("physicsMaterials": [{"staticFriction": 1, "dynamicFriction": 0.5}],
            "physicsJoints": [{"limits": [{"linearAxes": [0], "min": 0, "max": 1, "stiffness": 5}]}])");
        file->json["extensions"]["KHR_implicit_shapes"]["shapes"][1] = {{"type", "blob"}};
        const Warnings warnings = must(file->open()).warnings;
        for (const char* words :
             {"nodes[0].extensions.KHR_physics_rigid_bodies.motion.mass is left out",
              "geometry.shape is left out: it must be an index below 2", "blob", "static friction",
              "a soft limit becomes a hard one", "it has no dynamic body", "lacks its connectedNode"})
            VERIFY_MENTIONS(warnings, words);
    }

    void artistsNamesMakeCollidersInAnyFormat() {
        const ScratchFolder folder;
        const std::string text = objCube("Wall-col", {0, 0, 0}, 1) + objCube("Rock-convcolonly.001", {5, 0, 0}, 1) +
                                 objCube("Statue", {10, 0, 0}, 1) + objCube("UCX_Statue_01", {10, 0, 0}, 0.5) +
                                 objCube("USP_Statue_02", {10, 2, 0}, 0.25) + objCube("Protocol", {15, 0, 0}, 1);
        const Scene scene = must(openScene(folder.write("m.obj", text))).scene;
        QCOMPARE(partOfModel(scene, "/Wall-col").get(attr::bodyType), BodyType::Static);
        QVERIFY(partOfModel(scene, "/Wall-col").get(attr::visible));
        const Node& rock = partOfModel(scene, "/Rock-convcolonly.001");
        QVERIFY(rock.hasBody() && !rock.get(attr::visible) && rock.get(attr::shapeCollision) == ShapeCollision::Hull);
        QVERIFY(!partOfModel(scene, "/Statue/UCX_Statue_01").get(attr::visible));
        VERIFY_NEAR(colliderBounds(scene, "/Statue").max, Vec3(10.5, 2.25, 0.5), 1e-6);
        QVERIFY(!partOfModel(scene, "/Protocol").hasBody());
    }
};

ORRERY_SUITE(GltfPhysicsTest)

} // namespace orrery::test

#include "gltf_physics_test.moc"
