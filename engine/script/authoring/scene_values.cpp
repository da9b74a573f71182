#include "engine/script/authoring/scene_parts.h"
#include "engine/script/values.h"
#include "engine/snapshot/line_of_sight.h"
#include "engine/snapshot/scene_snapshot.h"

namespace orrery::lua {

template <>
inline constexpr const char* typeName<Scene> = "SceneValue";
template <>
inline constexpr const char* typeName<SceneSnapshot> = "SceneSnapshot";

namespace {

template <class Spec>
int giveSpecs(Call& call, const std::vector<NodeSpec>& specs) {
    return call.giveList(specs, [&](const NodeSpec& spec) { call.push(Spec{spec}); });
}

int giveMetadata(Call& call, const Scene& scene) {
    if (scene.settings().attributes.isSet(attr::metadata))
        pushValue(call, attr::metadata, scene.settings().get(attr::metadata));
    else
        lua_newtable(call.state());
    return 1;
}

/// Pushes a field of a table that may be left out, and returns its index.
int option(Call& call, int table, const char* name) {
    if (call.has(table)) {
        luaL_checktype(call.state(), table, LUA_TTABLE);
        lua_getfield(call.state(), table, name);
    } else {
        call.push(nullptr);
    }
    return call.count();
}

/// Makes the stack end with a table of options or nil, and refuses a misspelt option.
void takeOptions(Call& call, int table, const std::vector<std::string_view>& names) {
    lua_State* state = call.state();
    lua_settop(state, table);
    if (!call.has(table))
        return;
    luaL_checktype(state, table, LUA_TTABLE);
    for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1))
        if (lua_type(state, -2) != LUA_TSTRING || std::ranges::find(names, call.text(-2)) == names.end())
            call.raise("the table can have only {}", fmt::join(names, ", "));
}

int newScene(Call& call, SceneHost& host) {
    takeOptions(call, 1,
                {"structures", "endpoints", "versions", "metadata", "topology_version", "geometry_version",
                 "material_version", "assignment_version"});
    const auto structures = specsAt<StructureSpec>(call, host, option(call, 1, "structures"), {});
    const auto endpoints = specsAt<EndpointSpec>(call, host, option(call, 1, "endpoints"), {});
    const Value metadata = valueAt(call, option(call, 1, "metadata"), attr::metadata);
    const int given = option(call, 1, "versions");
    std::map<std::string, std::int64_t> counters;
    for (const auto& [name, counter] : versionCounters())
        if (const int index = option(call, 1, fmt::format("{}_version", name).c_str());
            call.has(index) && !call.has(given))
            counters.emplace(name, call.integer(index));
    const Versions versions = call.has(given) ? call.boxed<Versions>(given) : call.must(advanced({}, counters));
    return call.give(call.must(makeScene(structures, endpoints, versions, std::get<std::string>(metadata))));
}

using SceneMethod = std::function<int(Call&, const Scene&)>;

void defineSceneMethod(Vm& vm, Entry entry, SceneMethod method) {
    entry.name.insert(0, "SceneValue:");
    vm.define(std::move(entry),
              [method = std::move(method)](Call& call) { return method(call, call.boxed<Scene>(1)); });
}

/// `Versions()`, and `TopologyVersion()` and its like.
template <class T>
void defineVersionMethods(Vm& vm, Versions (*versionsOf)(const T&)) {
    vm.define({fmt::format("{}:Versions", typeName<T>), "(): SceneVersions", "Its four counters."},
              [versionsOf](Call& call) { return call.give(versionsOf(call.boxed<T>(1))); });
    for (const auto& each : versionCounters()) {
        const char initial = static_cast<char>(each.first[0] - 'a' + 'A');
        vm.define({fmt::format("{}:{}{}Version", typeName<T>, initial, each.first.substr(1)), "(): integer",
                   "That counter alone."},
                  [versionsOf, each](Call& call) { return call.give(versionsOf(call.boxed<T>(1)).*each.second); });
    }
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
    defineSceneMethod(vm, {"Metadata", "(): table", "A copy."}, giveMetadata);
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
    readAttributes(call, host, -1, geometry, Owner::Mob);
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
            luaL_checktype(call.state(), 2, LUA_TTABLE);
            return call.give(call.must(withStructures(scene, specsAt<StructureSpec>(call, host, 2, scene))));
        });
    defineSceneMethod(vm, {"WithEndpoints", "(endpoints: (Endpoint|table)[]): SceneValue", "Advances geometry."},
                      [&host](Call& call, const Scene& scene) {
                          luaL_checktype(call.state(), 2, LUA_TTABLE);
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

/// Leaves the table on the stack.
void pushState(Call& call, const NodeState& state) {
    lua_newtable(call.state());
    call.setField("id", state.id());
    call.setField("position", state.placement.pose.position);
    call.setField("rotation", state.placement.pose.rotation);
    if (!state.motion)
        return;
    lua_newtable(call.state());
    call.setField("position", state.motion->pose.position);
    call.setField("rotation", state.motion->pose.rotation);
    call.setField("velocity", state.motion->velocity);
    call.setField("angular_velocity", degrees(state.motion->angularVelocity));
    lua_setfield(call.state(), -2, "rigid_motion");
}

void setPoints(Call& call, const char* name, const auto& points) {
    call.giveList(points, [&](const Vec3& point) { call.push(point); });
    lua_setfield(call.state(), -2, name);
}

int giveStructureStates(Call& call, const SceneSnapshot& snapshot) {
    return call.giveList(snapshot.structures, [&](const StructureState& state) {
        pushState(call, state);
        call.setField("structure_id", numberOf(state.node->id));
        call.setField("structure", StructureSpec{call.must(findStructure(snapshot.scene(), state.node->id))});
        if (state.deformed.empty())
            return;
        lua_newtable(call.state());
        setPoints(call, "vertices", state.deformed);
        lua_setfield(call.state(), -2, "deformation");
    });
}

int giveEndpointStates(Call& call, const SceneSnapshot& snapshot) {
    return call.giveList(snapshot.endpoints, [&](const EndpointState& state) {
        pushState(call, state);
        call.setField("antenna", EndpointSpec{{state.node->id, *state.node}});
        setPoints(call, "points", state.points);
    });
}

void openSnapshots(Call& library, SceneHost& host) {
    Vm& vm = library.vm();
    library.defineType<SceneSnapshot>(
        readOnly<SceneSnapshot>([](Call& call, const SceneSnapshot& snapshot, std::string_view field) {
            return field == "time" || field == "time_s" ? call.give(snapshot.time) : 0;
        }));
    defineSceneMethod(
        vm, {"Snapshot", "(time?: number): SceneSnapshot", "Static: as authored, with the scene's own counters."},
        [](Call& call, const Scene& scene) {
            return call.give(SceneSnapshot::of(scene, call.has(2) ? call.number(2) : 0));
        });
    defineSceneMethod(
        vm, {"At", "(time: number): SceneSnapshot", "Dynamic: with keyed and simulated motion, and deformation."},
        [&host](Call& call, const Scene& scene) {
            return call.give(SceneSnapshot::of(call.must(host.momentOf(scene, timeAt(call, 2)))));
        });
    defineVersionMethods<SceneSnapshot>(vm, [](const SceneSnapshot& snapshot) { return snapshot.versions; });
    vm.define({"SceneSnapshot:Structures", "(): StructureState[]", "One for each occurrence."},
              [](Call& call) { return giveStructureStates(call, call.boxed<SceneSnapshot>(1)); });
    vm.define({"SceneSnapshot:Endpoints", "(): EndpointState[]", "One for each occurrence."},
              [](Call& call) { return giveEndpointStates(call, call.boxed<SceneSnapshot>(1)); });
    vm.define({"SceneSnapshot:Metadata", "(): table", "A copy of the scene's."},
              [](Call& call) { return giveMetadata(call, call.boxed<SceneSnapshot>(1).scene()); });
}

int giveLineOfSight(Call& call, SceneHost& host) {
    const auto moment = call.must(host.moment());
    const auto obstruction = LineOfSight(moment->snapshot, call.vector(1)).to(call.vector(2));
    if (!obstruction)
        return call.give(true);
    call.push(false);
    pushObject(call, host.handleOf(moment->playback->occurrences().pathOf(obstruction->occurrence)));
    return 2;
}

} // namespace

void openSceneValues(Call& call, SceneHost& host) {
    openSceneParts(call, host);
    call.defineType<Scene>(readOnly<Scene>([](Call&, const Scene&, std::string_view) { return 0; }));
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
    openSnapshots(call, host);
}

} // namespace orrery::lua
