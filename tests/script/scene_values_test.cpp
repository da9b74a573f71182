#include "engine/snapshot/line_of_sight.h"
#include "engine/timeline/surfaces.h"
#include "tests/script/authored.h"
#include "tests/support/suite.h"
#include "tests/support/written_snapshot.h"

#include <numbers>

namespace orrery::test {

/// The Lua methods only pass their arguments on, so these cases cover the C++ functions too.
class SceneValuesTest : public QObject {
    Q_OBJECT

    /// `scene` has a wall (1) and a ramp (2) of concrete (material 1), a mast (3), and counters of 10 each.
    /// `moved(other)` names the counters in which the other differs from it.
    static std::string run(const std::string& source) {
        return Authored().run(R"(local concrete = Material.new {id = 1, name = "Concrete", eps_r = 5.24}
            local box, sheet = {type = "box"}, {type = "mesh", vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, triangles = {{0, 1, 2}}}
            local wall = Structure.new {id = 1, name = "Wall", shape = box, material = concrete}
            local ramp = wall:With {id = 2, name = "Ramp", shape = sheet}
            local mast = Endpoint.new {id = 3, name = "Mast", type = "transmitter"}
            local scene = Scene.new {structures = {wall, ramp}, endpoints = {mast}, metadata = {site = "Oslo"},
                versions = SceneVersions.new {topology = 10, geometry = 10, material = 10, assignment = 10}}
            local function moved(other) local text = ""
                for _, name in ipairs {"topology", "geometry", "material", "assignment"} do
                    text = text .. name:sub(1, 1):rep(other:Versions()[name] - 10) end
                return text end
            local function names(list) local text = "" for _, item in ipairs(list) do text = text .. item.name end return text end
            )" + source);
    }

    /// A keyed turntable that carries a receiver, a falling ball, a wall that a morph raises, and a grid.
    static Scene moving() {
        return sceneOf(R"(
            {"id": 1, "name": "Table", "children": [2],
             "tracks": {"rotation": [{"time": 0, "value": [0, 0, 0]}, {"time": 4, "value": [0, 360, 0]}]}},
            {"id": 2, "name": "Phone", "type": "receiver", "position": [2, 0, 0]},
            {"id": 3, "name": "Ball", "position": [50, 0, 0], "despawn": 3, "shape": {"type": "sphere"},
             "body": {"type": "dynamic", "angular_velocity": [30, 0, 0]}},
            {"id": 4, "name": "Sail", "children": [5], "material": 1, "phase_screen": {"heights": [1, 2], "columns": 2},
             "shape": {"type": "mesh", "vertices": [[-9, 0, 5], [9, 0, 5], [0, 1, 5]], "triangles": [[0, 1, 2]]}},
            {"id": 5, "type": "morph", "morph": {"offsets": [[0, 0, 0], [0, 0, 0], [0, 8, 0]]},
             "tracks": {"morph.weight": [{"time": 0, "value": 0}, {"time": 2, "value": 1}]}},
            {"id": 6, "name": "Grid", "type": "receiver_grid", "grid": {"size": [4, 2], "columns": 2, "rows": 1}})",
                       R"("materials": [{"id": 1, "sigma_e": 0.05}])");
    }

private slots:
    void aSceneGivesBackWhatItWasMadeOf() {
        QCOMPARE(
            run(R"(print(names(scene:Structures()), names(scene:Endpoints()), scene:Metadata().site, scene:GeometryVersion())
            print(scene:Structure(2):Get("shape.type"), scene:Structure(2).material.eps_r, #scene:Assignments(),
                  scene:Assignments()[2].structure_id, scene:Assignments()[2].material_id)
            print(Scene.new():Versions(), Scene.new {material_version = 4}:MaterialVersion(),
                  Scene.new {material_version = 4, versions = SceneVersions.new()}:MaterialVersion())
            local mixed = Scene.new {structures = {{shape = box}}, endpoints = {{id = 1}}}
            print(mixed:Structures()[1].id, mixed:Endpoints()[1].id))"),
            "WallRamp Mast Oslo 10 | mesh 5.24 2 2 1 | topology 0, geometry 0, material 0, assignment 0 4 0 | 2 1");
    }

    void nothingChangesAValue() {
        QCOMPARE(run(R"(scene:Metadata().site = "Bergen" scene:WithStructures {} scene:WithMaterial(1, {eps_r = 7})
            print(scene:Metadata().site, #scene:Structures(), scene:Structure(1).material.eps_r, moved(scene)))"),
                 "Oslo 2 5.24 ");
        for (const char* value : {"scene", "wall", "mast", "concrete", "scene:Versions()", "scene:Snapshot()"})
            VERIFY_MENTIONS(run(fmt::format("local value = {} value.name = 'x'", value)), "cannot be changed");
    }

    void eachMethodAdvancesItsOwnCounters() {
        const std::map<std::string, std::string> expected{
            {"WithStructures {ramp}", "ta"},
            {"WithStructures(scene:Structures())", "ta"},
            {"WithStructures {wall:With {material = concrete:With {eps_r = 2}}}", "tma"},
            {"WithEndpoints {}", "g"},
            {"WithEndpoints {mast, {position = {1, 2, 3}}}", "g"},
            {"WithMaterial(1, {eps_r = 7})", "m"},
            {"WithMaterial(1, concrete)", "m"},
            {"WithStructureGeometry(1, {type = 'box', size = {1, 2, 3}})", "g"},
            {"WithStructureGeometry(1, {type = 'box', size = {1, 2, 3}}, {topology_changed = false})", "g"},
            {"WithStructureGeometry(1, box, {topology_changed = true})", "tg"},
            {"WithStructureGeometry(1, {type = 'sphere'})", "tg"},
            {"WithStructureGeometry(2, {type = 'mesh', vertices = {{0, 0, 0}, {5, 0, 0}, {0, 5, 0}}, triangles = "
             "sheet.triangles})",
             "g"},
            {"WithStructureGeometry(2, {type = 'mesh', vertices = sheet.vertices, triangles = {{0, 2, 1}}})", "tg"},
            {"WithStructureMaterial(1, concrete)", "a"},
            {"WithStructureMaterial(1, {id = 2, eps_r = 3})", "ma"},
            {"WithStructureMaterial(1, {eps_r = 3}, {material_id = 9})", "ma"},
        };
        for (const auto& [method, counters] : expected)
            QCOMPARE(method + ' ' + run(fmt::format("print(moved(scene:{}))", method)), method + ' ' + counters);
    }

    void eachMethodChangesWhatItSaysAndKeepsTheRest() {
        QCOMPARE(run(R"(local next = scene:WithStructures {{name = "New", shape = box, material = 1}, ramp, wall}
            print(names(next:Structures()), names(next:Endpoints()), next:Metadata().site)
            next = scene:WithEndpoints {{name = "Phone"}} print(names(next:Structures()), names(next:Endpoints()))
            next = scene:WithMaterial(1, {eps_r = 7})
            print(next:Structure(1).material.eps_r, next:Structure(2).material.eps_r, next:Structure(2).material.name)
            next = scene:WithStructureMaterial(2, {id = 5}, {phase_screen = {heights = {{1, 2}, {3, 4}}, scale = 0.5}})
            local screen = next:Assignments()[2].phase_screen
            print(next:Structure(1).material.id, next:Structure(2).material.id, screen.heights[2][1], screen.scale,
                  next:WithStructureMaterial(2, concrete):Assignments()[2].phase_screen))"),
                 "NewRampWall Mast Oslo | WallRamp Phone | 7.0 7.0 Concrete | 1 5 3.0 0.5 nil");
    }

    void aStructureThatIsLeftOutKeepsItsChildrenInPlace() {
        Authored lua(
            sceneOf(R"({"id": 1, "name": "Car", "position": [5, 0, 0], "shape": {"type": "box"}, "children": [2]},
                                {"id": 2, "name": "Radio", "type": "receiver"})"));
        QCOMPARE(lua.run(R"(local before = Scene.Current()
            Scene.Apply(before:WithStructures {})
            print(#Scene.Current():Structures(), GameObject.Find("/Car/Radio"):Position())
            Scene.Apply(before) print(#Scene.Current():Structures(), Scene.Current():TopologyVersion() - before:TopologyVersion()))"),
                 "0 (5, 0, 0) | 1 2");
    }

    void eachMistakeIsRefusedByName() {
        const std::map<std::string, std::string> mistakes{
            {"Scene.new {structures = wall}", "braces of its own"},
            {"Scene.new {structures = {shape = box}}", "braces of its own"},
            {"scene:WithStructures(wall)", "braces of its own"},
            {"scene:WithEndpoints {name = 'Phone'}", "braces of its own"},
            {"scene:WithEndpoints()", "list expected"},
            {"scene:WithStructures {wall, nil, ramp}", "item 2 is nil"},
            {"Scene.Create {children = {name = 'Only'}}", "braces of its own"},
            {"SceneSnapshot.new {structures = {}}", "needs `time_s`"},
            {"SceneSnapshot.new {time_s = 0, structures = {{structure = mast}}}", "neither of type Structure"},
            {"SceneSnapshot.new {time_s = 0, dynamic_revision = -1}", "not negative"},
            {"Scene.new {structures = {mast}}", "neither of type Structure"},
            {"Scene.new {structures = {{name = 'Bare'}}}", "is not a structure"},
            {"Scene.new {endpoints = {wall}}", "neither of type Endpoint"},
            {"Scene.new {endpoints = {{type = 'camera'}}}", "is not an endpoint"},
            {"Scene.new {structures = {wall, wall}}", "duplicate structure id 1"},
            {"Scene.new {endpoints = {mast, mast}}", "duplicate endpoint id 3"},
            {"Scene.new {structures = {wall:With {id = -1}}}", "not -1"},
            {"Scene.new {structures = {wall:With {material = {id = -2}}}}", "not -2"},
            {"Scene.new {structures = {wall, ramp:With {material = {id = 1}}}}", "two different materials"},
            {"Scene.new {geometry_version = -1}", "geometry must be from 0"},
            {"Scene.new {structure = {}}", "can have only"},
            {"scene:Structure(3)", "no structure has id 3"},
            {"scene:WithStructureGeometry(9, box)", "no structure has id 9"},
            {"scene:WithStructureGeometry(2, box, {topology_changed = false})", "declared unchanged"},
            {"scene:WithMaterial(1, {id = 2})", "cannot replace material 1"},
            {"scene:WithMaterial(5, {eps_r = 7})", "no structure uses material 5"},
            {"scene:WithStructures({}):WithMaterial(1, {})", "no structure uses material 1"},
            {"scene:WithStructureMaterial(9, concrete)", "no structure has id 9"},
            {"scene:WithStructureMaterial(1, {eps_r = 2})", "has no id"},
            {"scene:WithStructureMaterial(1, {id = 1, eps_r = 2})", "belongs to a different material"},
            {"scene:WithStructureMaterial(1, concrete, {phase_screen = {heights = {{1, 2}, {3}}}})", "equally many"},
            {"scene:Snapshot({1, 2})", "number expected"},
            {"SceneVersions.new {material = -1}", "material must be from 0"},
            {"scene:Versions():Advanced {geometry = -1}", "geometry must be from 0"},
            {"scene:Versions():Advanced {colour = 1}", "no counter \"colour\""},
        };
        for (const auto& [line, words] : mistakes)
            VERIFY_MENTIONS(run(line), words);
    }

    void aStructureAndAnEndpointMayShareAnId() {
        QCOMPARE(run(R"(local both = scene:WithEndpoints {mast:With {id = 1}}
            both = both:WithStructures(both:Structures()):WithEndpoints(both:Endpoints())
            print(both:Structure(1).name, names(both:Endpoints()), both:Endpoints()[1].id, both:At(0):Endpoints()[1].antenna.id)
            both = scene:WithStructures {wall:With {id = 3}}:WithStructureGeometry(3, sheet)
            print(both:Structure(3):Get("shape.type"), both:Assignments()[1].structure_id, both:Endpoints()[1].id))"),
                 "Wall Mast 1 1 | mesh 3 3");
    }

    void aMaterialHasAVersionAndItsIdIsFreeOnceUnused() {
        QCOMPARE(run(R"(local wet = scene:WithMaterial(1, Material.new {material_id = 1, eps_r = 7, version = 1})
            print(concrete.version, wet:Structure(1).material.version)
            local other = scene:WithStructureMaterial(1, {id = 2}):WithStructureMaterial(2, {id = 2})
            print(other:WithStructureMaterial(1, {id = 1, eps_r = 9}):Structure(1).material.eps_r))"),
                 "0 1 | 9.0");
    }

    void aSnapshotTellsItsSourceAndCanBeConstructed() {
        QCOMPARE(run(R"(local wet = scene:WithMaterial(1, {eps_r = 7})
            print(scene:At(1).source_scene == scene, wet:Snapshot().source_scene == scene, scene:Snapshot().dynamic_revision,
                  scene:At(1).dynamic_revision == scene:At(2).dynamic_revision,
                  wet:At(1).dynamic_revision > scene:At(1).dynamic_revision)
            local made = SceneSnapshot.new {time_s = 2, geometry_version = 5, source_scene = wet, dynamic_revision = 3,
                structures = {{structure = ramp, rigid_motion = {position = {1, 2, 3}}}}, endpoints = scene:At(0):Endpoints()}
            print(made.time_s, made:GeometryVersion(), made.source_scene == wet, made.dynamic_revision,
                  made:Structures()[1].structure_id, made:Structures()[1].position, made:Endpoints()[1].antenna.name))"),
                 "true false nil true true | 2.0 5 true 3 2 (1, 2, 3) Mast");
    }

    void theJsonOfADeepSceneGoesOutInSmallPieces() {
        constexpr int depth = 1000;
        std::string nodes = fmt::format(R"({{"id": {}}})", depth + 1);
        for (int id = 1; id <= depth; ++id)
            nodes += fmt::format(R"(, {{"id": {}, "shape": {{"type": "box"}}, "children": [{}]}})", id, id + 1);
        std::size_t total = 0;
        std::size_t largest = 0;
        must(writeJson(SceneSnapshot::of(sceneOf(nodes), 0), [&](std::string_view piece) {
            total += piece.size();
            largest = std::max(largest, piece.size());
            return Status();
        }));
        QVERIFY(total > 2'000'000 && largest < 100'000);
    }

    void versionsCompareAndAdvance() {
        QCOMPARE(run("local v = scene:Versions() print(v == scene:Versions(), v:Advanced {} == v, v:Advanced {geometry "
                     "= 2})"),
                 "true true topology 10, geometry 12, material 10, assignment 10");
    }

    void aStaticSnapshotHasNoMotionAndADynamicOnesGeometryCoversItsTime() {
        QCOMPARE(Authored(moving()).run(R"(local scene = Scene.Current()
            local still, first, second = scene:Snapshot(1.5), scene:At(1), scene:At(2)
            print(still.time_s, scene:Snapshot().time, still:Versions() == scene:Versions(), still:Structures()[1].rigid_motion,
                  still:Structures()[2].deformation, still:Endpoints()[1].rigid_motion, still:Endpoints()[1].position)
            print(first:GeometryVersion() == scene:At(1):GeometryVersion(), first:GeometryVersion() == second:GeometryVersion(),
                  first:Versions():Advanced {} == scene:Versions(), first:TopologyVersion() == scene:TopologyVersion(),
                  first:MaterialVersion() == scene:MaterialVersion(), first:AssignmentVersion() == scene:AssignmentVersion())
            local sail, phone = first:Structures()[2], first:Endpoints()[1]
            print(sail.structure_id, sail.structure.name, sail.rigid_motion, sail.deformation.vertices[3], phone.id,
                  phone.antenna.name, phone.rigid_motion.angular_velocity, #scene:At(3):Structures())
            Scene.Set("gravity", {0, -1, 0})
            print(Scene.Current():At(1):GeometryVersion() == first:GeometryVersion()))"),
                 "1.5 0.0 true nil nil nil (2, 0, 0) | true false false true true true | "
                 "4 Sail nil (0, 5, 5) 1/2 Phone (0, 90, 0) 1 | false");
    }

    void motionIsKeyedOrSimulated() {
        Played played(moving());
        const SceneSnapshot snapshot = SceneSnapshot::of(played.at(1));
        const RigidMotion phone = snapshot.endpoints[0].motion.value();
        VERIFY_NEAR(phone.pose.position, Vec3(0, 0, -2), 1e-9);
        VERIFY_NEAR(phone.velocity, Vec3(-std::numbers::pi, 0, 0), 1e-5);
        const RigidMotion ball = snapshot.structures[0].motion.value();
        VERIFY_NEAR(ball.velocity, Vec3(0, -9.81, 0), 1e-5);
        VERIFY_NEAR(degrees(ball.angularVelocity), Vec3(30, 0, 0), 1e-3);
        VERIFY_NEAR(snapshot.structures[0].authored.pose.position, Vec3(50, 0, 0), 0);
    }

    void jsonHoldsWhatASolverNeeds() {
        const OrderedJson json = writtenJson(SceneSnapshot::of(Played(moving()).at(1)));
        const OrderedJson& sail = json["structures"][1];
        QCOMPARE(compactText(json["meshes"][sail["mesh"].get<std::size_t>()]),
                 R"({"vertices": [[-9, 0, 5], [9, 0, 5], [0, 1, 5]], "triangles": [[0, 1, 2]]})");
        QCOMPARE(compactText(sail["deformation"]["vertices"][2]), "[0, 5, 5]");
        QCOMPARE(compactText(sail["phase_screen"]), R"({"columns": 2, "scale": 1, "heights": [1, 2]})");
        QCOMPARE(compactText(json["structures"][0]["shape"]), R"({"type": "sphere", "radius": 0.5})");
        QCOMPARE(compactText(json["endpoints"][1]["points"]), "[[-1, 0, 0], [1, 0, 0]]");
        QVERIFY(json["structures"][0]["matrix"][0][3] == 50 && json["endpoints"][0]["path"] == "/Table/Phone");
        QVERIFY(json["materials"][0]["id"].is_null() && json["materials"][1]["sigma_e"] == 0.05);
    }

    void sightBoundsAndPickingFollowADeformedMesh() {
        Played played(moving());
        const std::size_t sail = played.occurrence("/Sail");
        QVERIFY(!LineOfSight(played.at(0).tableau, {0, 3, 0}).to({0, 3, 9}));
        const Tableau raised = played.at(1).tableau;
        QCOMPARE(LineOfSight(raised, {0, 3, 0}).to({0, 3, 9}).value().occurrence, sail);
        QVERIFY(!LineOfSight(raised, {0, 3, 0}).to({0, 3, 5}));
        QCOMPARE(visibleExtent(raised, sail).bounds.max.y, 5.0);
        VERIFY_MENTIONS(Played(with(moving(), "/Sail:shape.type=box")).playback().warnings, "moves nothing");
    }
};

ORRERY_SUITE(SceneValuesTest)

} // namespace orrery::test

#include "scene_values_test.moc"
