#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/joint_kinds.h"
#include "tests/export/written_gltf.h"
#include "tests/script/scripted.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

constexpr auto rigidBodies = "KHR_physics_rigid_bodies";

/// A thrown bar, which a joint holds to a turned and scaled post.
Scene barOnPost(std::string_view joint, std::string_view heldTo = "2") {
    return sceneOf(fmt::format(R"(
        {{"id": 1, "name": "Bar", "position": [0.6, 3, 0.1], "rotation": [10, 20, 30],
          "shape": {{"type": "box", "size": [1, 0.1, 0.2]}},
          "body": {{"type": "dynamic", "mass": 2, "velocity": [1, 0.5, 2], "angular_velocity": [40, 0, 90]}}}},
        {{"id": 2, "name": "Post", "position": [0, 2, 0], "rotation": [0, 25, 0], "scale": [0.2, 2, 0.3],
          "shape": {{"type": "box"}}, "body": {{"type": "static"}}}},
        {{"id": 3, "name": "Joint", "type": "joint", "position": [0, 3, 0], "rotation": [20, 0, 5],
          "joint": {{"a": 1, "b": {}, {}}}}})",
                               heldTo, joint));
}

const auto jointsOfEachKind = std::to_array<std::string_view>({
    R"("type": "fixed")",
    R"("type": "point", "collides": true)",
    R"("type": "hinge", "limited": true, "min_angle": -20, "max_angle": 35)",
    R"("type": "hinge", "motor": true, "motor_spin": 70, "motor_torque": 30)",
    R"("type": "hinge", "servo": true, "target_angle": 40, "servo_turn_stiffness": 0.5, "servo_turn_damping": 0.02)",
    R"("type": "hinge", "angle": 50, "turn_damping": 0.01)",
    R"("type": "hinge", "friction_torque": 2)",
    R"("type": "slider", "limited": true, "min_travel": -0.2, "max_travel": 0.4, "travel": 0.1)",
    R"("type": "slider", "servo": true, "target_travel": 0.3, "effort_limited": false)",
    R"("type": "spring", "stiffness": 80, "damping": 2, "rest_travel": 0.1)",
    R"("type": "cone", "swing_limit": 25, "limited": true, "min_angle": -10, "max_angle": 30)",
    R"("type": "distance", "length": 1.2, "attachment": [0.3, 0, 0])",
    R"("type": "distance", "tether": "rod")",
    R"("type": "distance", "tether": "spring", "length": 0.4, "stiffness": 60)",
    R"("type": "wheel", "suspension_hz": 2, "motor": true)",
    R"("type": "custom", "along_x": "limited", "about_y": "free", "about_z": "motor", "motor_spins": [0, 0, 50])",
    R"("type": "custom", "about_x": "free", "start_rotation": [15, 0, 0])",
});

} // namespace

class PhysicsExportTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    Warnings write(const Scene& scene, const QString& name = "out.gltf") const {
        Scripted played(scene);
        return must(must(must(Export::to(folder_.path(name))).withPhysics()).write(played.simulation().playback()));
    }

    Json jsonOf(const Scene& scene) const {
        write(scene, "out.glb");
        return WrittenGltf(folder_.path("out.glb")).json;
    }

    /// After `change` has been at the file's JSON.
    LoadedScene copyOf(const Scene& scene, const std::function<void(Json&)>& change = [](Json&) {}) const {
        write(scene);
        Json json = Json::parse(folder_.read("out.gltf"));
        change(json);
        return must(openScene(folder_.write("out.gltf", json.dump())));
    }

    /// As a program that knows only the extension would have it.
    Scene foreignCopyOf(const Scene& scene) const {
        return copyOf(scene, [](Json& json) { json["asset"]["generator"] = "Another"; }).scene;
    }

    /// The first body that is not where the original has it. Empty if none is.
    static std::string strayIn(const Scene& copy, const Scene& scene, double time, double tolerance) {
        Scripted original(scene);
        Scripted played(copy);
        const Tableau expected = original.at(time).tableau;
        const Tableau actual = played.at(time).tableau;
        for (const std::size_t index : expected.timeline->actors()) {
            if (!expected.nodeAt(index).hasBody())
                continue;
            const std::string path = original.pathOf(index);
            const Placement& place = actual.placements[played.occurrence("/out" + path)];
            for (const Vec3& point : {Vec3(0), Vec3(0.1, 0, 0), Vec3(0, 0.1, 0)})
                if (const std::string wrong =
                        difference(place.apply(point), expected.placements[index].apply(point), tolerance);
                    !wrong.empty())
                    return fmt::format("{}: {}", path, wrong);
        }
        return "";
    }

private slots:
    void everyExampleSimulatesTheSame_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir("resources/examples").entryInfoList({"*.orrery"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void everyExampleSimulatesTheSame() {
        QFETCH(const QString, path);
        const Scene scene = must(openScene(path)).scene;
        const auto [copy, warnings] = copyOf(scene);
        QCOMPARE(fmt::to_string(fmt::join(warnings, "; ")), std::string());
        QCOMPARE(copy.settings().get(attr::duration), scene.settings().get(attr::duration));
        QCOMPARE(strayIn(copy, scene, std::min(scene.settings().get(attr::duration), 4.0), 1e-3), std::string());
    }

    void everyJointKindSimulatesTheSame_data() {
        QTest::addColumn<QByteArray>("joint");
        std::set<JointType> kinds;
        for (const std::string_view joint : jointsOfEachKind) {
            const QByteArray text(joint.data(), std::ssize(joint));
            QTest::newRow(text.constData()) << text;
            kinds.insert(barOnPost(joint).node(NodeId{3}).get(attr::jointType));
        }
        QCOMPARE(kinds.size(), jointKinds.size());
    }

    void everyJointKindSimulatesTheSame() {
        QFETCH(const QByteArray, joint);
        for (const std::string_view heldTo : {"2", "null"}) {
            const Scene scene = barOnPost(joint.toStdString(), heldTo);
            const Scene copy = copyOf(scene).scene;
            QCOMPARE(strayIn(copy, scene, 1, 1e-6), std::string());
            const Node& original = scene.node(NodeId{3});
            for (const AttributeInfo* attribute : attributeTable())
                if (attribute->name.starts_with("joint.") && attribute->type != ValueType::NodeReference)
                    QCOMPARE(attribute->format(copy.node(idIn(copy, "/out/Joint")).attributes.value(*attribute)),
                             attribute->format(original.attributes.value(*attribute)));
            QCOMPARE(strayIn(foreignCopyOf(scene), scene, 1, 0.01), std::string());
        }
    }

    void everyKindOfColliderSimulatesTheSame_data() {
        QTest::addColumn<QByteArray>("members");
        for (const std::string_view shape : shapeTypeNames)
            if (shape != "none" && shape != "mesh")
                QTest::newRow(shape.data()) << QByteArray::fromStdString(
                    fmt::format(R"("shape": {{"type": "{}", "size": [1, 0.6, 0.8], "height": 1.4}})", shape));
        for (const std::string_view collider : attr::colliderType.choices)
            QTest::newRow(("collider " + std::string(collider)).c_str()) << QByteArray::fromStdString(fmt::format(
                R"("shape": {{"type": "pyramid"}}, "scale": [1, 1.5, 0.8],
                   "collider": {{"type": "{}", "offset": [0, 0.1, 0], "rotation": [0, 20, 0]}})",
                collider));
    }

    void everyKindOfColliderSimulatesTheSame() {
        QFETCH(const QByteArray, members);
        const Scene scene = sceneOf(fmt::format(R"({}, {{"id": 1, "name": "Thing", "position": [0, 1.3, 0],
            "rotation": [20, 0, 35], "body": {{"type": "dynamic", "density": 300}}, {}}})",
                                                floorNode, members.toStdString()));
        QCOMPARE(strayIn(copyOf(scene).scene, scene, 0.7, 2e-3), std::string());
    }

    void theFileStatesWhatTheExtensionCan() {
        const Scene scene =
            sceneOf(R"({"id": 1, "name": "Crate", "rotation": [0, 90, 0], "shape": {"type": "box", "size": [1, 2, 3]},
            "body": {"type": "dynamic", "mass": 7, "velocity": [3, 0, 0], "inertia": [2, 2, 3, 1, 0, 0], "gravity_factor": 0.5},
            "collider": {"friction": 0.25, "restitution": 0.5, "groups": ["cargo"], "ignores": ["net"]}})");
        QCOMPARE(write(scene), Warnings());
        const Json json = jsonOf(scene);
        QVERIFY(!json.contains("animations") && !json["nodes"][0].contains("extras"));
        QCOMPARE(json["extensionsUsed"].dump(), Json::array({"KHR_implicit_shapes", rigidBodies}).dump());
        QCOMPARE(json["extensions"].dump(), Json::parse(R"({
            "KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [1, 2, 3]}}]},
            "KHR_physics_rigid_bodies": {
                "physicsMaterials": [{"staticFriction": 0.25, "dynamicFriction": 0.25, "restitution": 0.5, "restitutionCombine": "maximum"}],
                "collisionFilters": [{"collisionSystems": ["cargo"], "notCollideWithSystems": ["net"]}]}})")
                                                .dump());
        const Json& motion = json["nodes"][0]["extensions"][rigidBodies]["motion"];
        QCOMPARE(motion["mass"].get<double>(), 7.0);
        QCOMPARE(motion["gravityFactor"].get<double>(), 0.5);
        VERIFY_NEAR(motion["linearVelocity"][2].get<double>(), 3, 1e-12);
        auto moments = motion["inertiaDiagonal"].get<std::vector<double>>();
        std::ranges::sort(moments);
        VERIFY_NEAR(Vec3(moments[0], moments[1], moments[2]), Vec3(1, 3, 3), 1e-12);
        const Scene copy = copyOf(scene).scene;
        QVERIFY(copy.node(idIn(copy, "/out/Crate")).get(attr::bodyInertia) == Numbers({2, 2, 3, 1, 0, 0}));
    }

    void anEditOfTheExtensionCounts() {
        const Scene copy = copyOf(barOnPost(jointsOfEachKind[2]), [](Json& json) {
                               json["nodes"][0]["extensions"][rigidBodies]["motion"]["mass"] = 9;
                               json["extensions"][rigidBodies]["physicsJoints"][0]["limits"][2]["max"] = 0;
                           }).scene;
        QCOMPARE(copy.node(idIn(copy, "/out/Bar")).get(attr::bodyMass), 9.0);
        QCOMPARE(copy.node(idIn(copy, "/out/Joint")).get(attr::jointMaxAngle), 0.0);
    }

    void aDecomposedMeshIsWrittenAsItsHulls() {
        const Json json = jsonOf(sceneOf(R"({"id": 1, "name": "Ring", "shape": {"type": "torus"},
            "body": {"type": "dynamic"}, "collider": {"type": "hulls", "hulls": 8}})"));
        QCOMPARE(json["nodes"][0]["children"].size(), 8U);
        for (const Json& child : json["nodes"][0]["children"]) {
            const Json& geometry =
                json["nodes"][child.get<std::size_t>()]["extensions"][rigidBodies]["collider"]["geometry"];
            QVERIFY(geometry["convexHull"].get<bool>());
            QCOMPARE(json["nodes"][geometry["node"].get<std::size_t>()]["mesh"].dump(), geometry["mesh"].dump());
        }
    }

    void layersGroupsAndWorldsKeepBodiesApartInOtherPrograms() {
        const Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Ghost", "position": [0, 1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}, "collider": {"layer": 3}},
            {"id": 2, "name": "Apart", "type": "physics_root", "children": [3]},
            {"id": 3, "name": "Alien", "position": [3, 1, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 4, "name": "Kit", "collider": {"own_groups": true}, "children": [5]},
            {"id": 5, "name": "Base", "position": [6, 0.5, 0], "shape": {"type": "box"}, "body": {"type": "static"}, "collider": {"groups": ["base"]}},
            {"id": 6, "name": "Lid", "position": [6, 2, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}, "collider": {"ignores": ["base"]}})",
                                    R"("settings": {"ignored_layer_pairs": [[0, 3]]})");
        Played played(foreignCopyOf(scene));
        QVERIFY(played.position("/out/Ghost", 1).y < -3 && played.position("/out/Apart/Alien", 1).y < -3);
        VERIFY_NEAR(played.position("/out/Lid", 1).y, 1.5, 0.01);
        const Scene copy = copyOf(scene).scene;
        QCOMPARE(copy.node(idIn(copy, "/out/Ghost")).get(attr::colliderLayer), 3);
        QCOMPARE(copy.node(idIn(copy, "/out/Ghost")).get(attr::colliderGroups), std::string());
    }

    void whatOnlyOrreryReadsIsKeptAndNamed() {
        const Scene scene = sceneOf(floorNode + R"(,
            {"id": 1, "name": "Gear", "position": [0, 2, 0], "shape": {"type": "box"}, "body": {"type": "dynamic", "angular_damping": 0.5}},
            {"id": 2, "name": "Pinion", "position": [2, 2, 0], "shape": {"type": "box"}, "body": {"type": "dynamic"}},
            {"id": 3, "name": "Drive", "type": "joint", "position": [0, 2, 0], "joint": {"type": "hinge", "a": 1, "servo": true, "angle": 20},
             "tracks": {"joint.target_angle": [{"time": 0, "value": 20, "ease": "smooth"}, {"time": 1, "value": 90}]}},
            {"id": 4, "name": "Mesh", "type": "joint", "position": [2, 2, 0],
             "joint": {"type": "hinge", "a": 2, "follows": 3, "follow_ratio": -2, "break_force": 900}},
            {"id": 5, "name": "Late", "position": [5, 2, 0], "spawn": 0.3, "visible": false, "shape": {"type": "box"},
             "body": {"type": "dynamic", "lock_rotation": "x"}, "children": [6]},
            {"id": 6, "name": "Kick", "type": "push", "position": [0, 0.3, 0], "push": {"time": 0.5, "impulse": [1, 0, 1]}})",
                                    R"("settings": {"gravity": [0, -3, 0], "physics_hz": 90})");
        const Warnings warnings = write(scene);
        for (const char* unseen : {"damping: /Gear", "the keys of joint.target_angle: /Drive", "gearing: /Mesh",
                                   "when a joint breaks: /Mesh", "locked axes: /Late", "pushes: /Late/Kick",
                                   "gravity: the scene's settings"})
            VERIFY_MENTIONS(warnings, fmt::format("other programs will not see {}", unseen));
        QCOMPARE(strayIn(copyOf(scene).scene, scene, 1.5, 1e-6), std::string());
        VERIFY_MENTIONS(copyOf(scene, [](Json& json) { json["asset"]["generator"] = "Another"; }).warnings,
                        "another program has written the file");
    }

    void onlyAKinematicBodysKeysAreAnimation() {
        const auto keyed = [](std::string_view type) {
            return sceneOf(
                fmt::format(R"({{"id": 1, "name": "Lift", "shape": {{"type": "box"}}, "body": {{"type": "{}"}},
                "tracks": {{"position": [{{"time": 0, "value": [0, 1, 0]}}, {{"time": 2, "value": [0, 5, 0]}}]}}}})",
                            type));
        };
        QVERIFY(!jsonOf(keyed("dynamic")).contains("animations"));
        QCOMPARE(jsonOf(keyed("kinematic"))["nodes"][0]["extensions"][rigidBodies]["motion"].dump(),
                 std::string(R"({"isKinematic":true})"));
        VERIFY_NEAR(Played(foreignCopyOf(keyed("kinematic"))).position("/out/Lift", 1).y, 3, 1e-6);
    }

    void aClipThatMovesABodyComesBackAsItWas() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Paddle", "shape": {"type": "box"}, "body": {"type": "kinematic"}},
            {"id": 2, "name": "Swing", "type": "clip", "clip": {"plays": true, "loops": true, "speed": 1.5},
             "channels": [{"node": 1, "attribute": "rotation",
                           "keys": [{"time": 0, "value": [0, 0, 0], "ease": "smooth"}, {"time": 1, "value": [0, 70, 20]}]}]})",
                                    R"("settings": {"duration": 1})");
        const Scene copy = copyOf(scene).scene;
        QCOMPARE(copy.clips().size(), 1U);
        QCOMPARE(strayIn(copy, scene, 4.3, 1e-12), std::string());
    }

    void extrasNameNoFiles() {
        const auto [copy, warnings] = copyOf(barOnPost(jointsOfEachKind[0]), [](Json& json) {
            json["nodes"][0]["extras"]["orrery_physics"] = {{"script.file", "other.lua"}, {"body.damping", -1}};
        });
        VERIFY_MENTIONS(warnings, "script.file is no attribute that they can hold");
        VERIFY_MENTIONS(warnings, "body.damping must be");
        QVERIFY(copy.node(idIn(copy, "/out/Bar")).hasBody());
    }

    void otherExportsSayThatTheyHaveNoPhysics() {
        VERIFY_FAILS(must(Export::to(folder_.path("out.stl"))).withPhysics(), "a .stl file holds no bodies or joints");
        Played played(with(barOnPost(jointsOfEachKind[0]), "/:duration=0.1"));
        played.at(0.1);
        VERIFY_MENTIONS(must(must(Export::to(folder_.path("out.glb"))).write(played.simulation().playback())),
                        "physics settings are left out, unless you export with physics: /Bar, /Post, /Joint");
    }
};

ORRERY_SUITE(PhysicsExportTest)

} // namespace orrery::test

#include "physics_export_test.moc"
