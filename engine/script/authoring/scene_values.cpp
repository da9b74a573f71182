#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/diff.h"
#include "engine/script/authoring/scene_parts.h"
#include "engine/script/values.h"
#include "engine/snapshot/line_of_sight.h"

namespace orrery::lua {
namespace {

template <class Spec>
int giveSpecs(Call& call, const std::vector<NodeSpec>& specs) {
    return call.giveList(specs, [&](const NodeSpec& spec) { call.push(Spec{spec}); });
}

/// Makes the stack end with a table of options or nil, and refuses a misspelt option.
void takeOptions(Call& call, int table, const std::vector<std::string_view>& names) {
    lua_settop(call.state(), table);
    checkFields(call, table, names);
}

int newScene(Call& call, SceneHost& host) {
    takeOptions(call, 1,
                {"structures", "endpoints", "versions", "metadata", "topology_version", "geometry_version",
                 "material_version", "assignment_version"});
    const auto structures = specsAt<StructureSpec>(call, host, option(call, 1, "structures"), {});
    const auto endpoints = specsAt<EndpointSpec>(call, host, option(call, 1, "endpoints"), {});
    const Value metadata = valueAt(call, option(call, 1, "metadata"), attr::metadata);
    return call.give(call.must(makeScene(structures, endpoints, versionsIn(call, 1), std::get<std::string>(metadata))));
}

int compareScenes(Call& call) {
    const Scene* a = call.as<Scene>(1);
    const Scene* b = call.as<Scene>(2);
    return call.give(a && b && a->versions() == b->versions() && diff(*a, *b).isEmpty());
}

using SceneMethod = std::function<int(Call&, const Scene&)>;

void defineSceneMethod(Vm& vm, Entry entry, SceneMethod method) {
    entry.name.insert(0, "SceneValue:");
    vm.define(std::move(entry),
              [method = std::move(method)](Call& call) { return method(call, call.boxed<Scene>(1)); });
}

void openReading(Vm& vm) {
    defineVersionMethods<Scene>(vm, [](const Scene& scene) { return scene.versions(); });
    defineSceneMethod(
        vm, {"Structures", "(): Structure[]", "Each node with a shape, once, in the order of the hierarchy."},
        [](Call& call, const Scene& scene) { return giveSpecs<StructureSpec>(call, structuresOf(scene)); });
    defineSceneMethod(vm, {"Endpoints", "(): Endpoint[]", "Its transmitters, receivers and receiver grids."},
                      [](Call& call, const Scene& scene) { return giveSpecs<EndpointSpec>(call, endpointsOf(scene)); });
    defineSceneMethod(vm, {"Structure", "(id: integer): Structure", "An error if there is none."},
                      [](Call& call, const Scene& scene) {
                          return call.give(StructureSpec{call.must(findStructure(scene, NodeId{call.integer(2)}))});
                      });
    defineSceneMethod(vm, {"Metadata", "(): table", "A copy."}, [](Call& call, const Scene& scene) {
        return giveMetadata(call, scene.settings().get(attr::metadata));
    });
    defineSceneMethod(vm, {"Assignments", "(): Assignment[]", "One for each structure."},
                      [](Call& call, const Scene& scene) {
                          return call.giveList(assignmentsOf(scene), [&](const Assignment& assignment) {
                              lua_newtable(call.state());
                              call.setField("structure_id", numberOf(assignment.structure));
                              if (assignment.material != noMaterial)
                                  call.setField("material_id", numberOf(assignment.material));
                              pushPhaseScreen(call, assignment.phaseScreen);
                              lua_setfield(call.state(), -2, "phase_screen");
                          });
                      });
}

int changeGeometry(Call& call, SceneHost& host, const Scene& scene) {
    luaL_checktype(call.state(), 3, LUA_TTABLE);
    takeOptions(call, 4, {"topology_changed"});
    const int changed = option(call, 4, "topology_changed");
    Entity geometry;
    lua_newtable(call.state());
    lua_pushvalue(call.state(), 3);
    lua_setfield(call.state(), -2, "shape");
    readAttributes(call, host, -1, geometry, NodeType::Mob);
    return call.give(
        call.must(withStructureGeometry(scene, NodeId{call.integer(2)}, geometry.attributes,
                                        call.has(changed) ? std::optional(call.flag(changed)) : std::nullopt)));
}

int changeAssignment(Call& call, SceneHost& host, const Scene& scene) {
    takeOptions(call, 4, {"material_id", "phase_screen"});
    const int id = option(call, 4, "material_id");
    const auto screen = phaseScreenAt(call, option(call, 4, "phase_screen"));
    return call.give(call.must(
        withStructureMaterial(scene, NodeId{call.integer(2)}, materialSpecAt(call, host, 3),
                              call.has(id) ? std::optional(MaterialId{call.integer(id)}) : std::nullopt, screen)));
}

void openChanging(Vm& vm, SceneHost& host) {
    defineSceneMethod(
        vm, {"WithStructures", "(structures: (Structure|table)[]): SceneValue", "Advances topology and assignment."},
        [&host](Call& call, const Scene& scene) {
            luaL_argexpected(call.state(), call.has(2), 2, "list");
            return call.give(call.must(withStructures(scene, specsAt<StructureSpec>(call, host, 2, scene))));
        });
    defineSceneMethod(vm, {"WithEndpoints", "(endpoints: (Endpoint|table)[]): SceneValue", "Advances geometry."},
                      [&host](Call& call, const Scene& scene) {
                          luaL_argexpected(call.state(), call.has(2), 2, "list");
                          return call.give(
                              call.must(withEndpoints(scene, specsAt<EndpointSpec>(call, host, 2, scene))));
                      });
    defineSceneMethod(vm,
                      {"WithStructureGeometry", "(id: integer, shape: table, options?: table): SceneValue",
                       "Advances geometry, and topology if the faces change or `options.topology_changed` says so."},
                      [&host](Call& call, const Scene& scene) { return changeGeometry(call, host, scene); });
    defineSceneMethod(vm,
                      {"WithMaterial", "(id: integer, material: Material|table): SceneValue",
                       "Replaces a material that structures use. Advances material."},
                      [&host](Call& call, const Scene& scene) {
                          return call.give(call.must(
                              withMaterial(scene, MaterialId{call.integer(2)}, materialSpecAt(call, host, 3))));
                      });
    defineSceneMethod(
        vm,
        {"WithStructureMaterial", "(id: integer, material: Material|table, options?: table): SceneValue",
         "The options are `material_id` and `phase_screen`. Advances assignment, and material for a new one."},
        [&host](Call& call, const Scene& scene) { return changeAssignment(call, host, scene); });
}

int giveLineOfSight(Call& call, SceneHost& host) {
    const auto moment = call.must(host.moment());
    const auto obstruction = LineOfSight(moment->tableau, call.vector(1)).to(call.vector(2));
    if (!obstruction)
        return call.give(true);
    call.push(false);
    pushObject(call, host.handleOf(moment->playback->occurrences().pathOf(obstruction->occurrence)));
    return 2;
}

} // namespace

void openSceneValues(Call& call, SceneHost& host) {
    openSceneParts(call, host);
    auto metamethods = readOnly<Scene>([](Call&, const Scene&, std::string_view) { return 0; });
    metamethods.emplace_back("__eq", compareScenes);
    call.defineType<Scene>(metamethods);
    Vm& vm = call.vm();
    vm.define({"Scene.new", "(parts?: table): SceneValue",
               "From `structures`, `endpoints`, `metadata`, and `versions` or else `topology_version` and its like."},
              [&host](Call& own) { return newScene(own, host); });
    vm.define({"Scene.Current", "(): SceneValue", "The scene as it is now. Later edits do not change it."},
              [&host](Call& own) { return own.give(own.must(host.scene())); });
    vm.define(
        {"Scene.Apply", "(scene: SceneValue)", "Makes it current. The current counters advance for whatever differs."},
        [&host](Call& own) {
            own.must(host.replace(own.must(host.scene()).restored(own.boxed<Scene>(1))));
            return 0;
        });
    vm.define({"Scene.LineOfSight", "(from: Vector3, to: Vector3): boolean, GameObject|nil",
               "Whether no visible structure lies between the points, and else the first that does."},
              [&host](Call& own) { return giveLineOfSight(own, host); });
    openReading(vm);
    openChanging(vm, host);
    openSnapshotValues(call, host);
}

} // namespace orrery::lua
