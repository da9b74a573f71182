#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/script/authoring/scene_parts.h"
#include "engine/script/values.h"
#include "engine/snapshot/scene_snapshot.h"
#include "engine/timeline/evaluate.h"

namespace orrery::lua {
namespace {

struct State {
    NodeSpec spec;
    std::variant<std::size_t, std::string> place; // An occurrence, or the `id` that a script gave.
    Pose pose;
    std::optional<RigidMotion> motion;
    std::vector<Vec3> points; // An endpoint's, or a structure's deformed vertices.
};

/// A snapshot that was taken of a scene, or that a script has put together.
struct SnapshotValue {
    double time = 0;
    Versions versions;
    std::string metadata;
    std::optional<Scene> source;
    std::optional<std::int64_t> dynamicRevision;
    std::vector<std::int64_t> dynamicSources;
    std::shared_ptr<const Timeline> timeline; // That the occurrences are in.
    std::vector<State> structures;
    std::vector<State> endpoints;
};

} // namespace

template <>
inline constexpr const char* typeName<SnapshotValue> = "SceneSnapshot";

namespace {

SnapshotValue valueOf(const SceneSnapshot& snapshot) {
    const Scene& scene = snapshot.scene();
    SnapshotValue value{snapshot.time,
                        snapshot.versions,
                        scene.settings().get(attr::metadata),
                        scene,
                        snapshot.dynamicRevision(),
                        {},
                        snapshot.timeline};
    if (snapshot.isDynamic)
        scene.nodes().forEach([&](const Node& node) {
            if (!node.tracks.empty() || node.isMovedByPhysics() || node.hasScript())
                value.dynamicSources.push_back(numberOf(node.id));
        });
    const SolverIds ids = solverIdsOf(scene);
    const auto stateOf = [&](const NodeState& state, const auto& points) {
        return State{specOf(scene, *state.node, ids.at(state.node->id)), state.occurrence, state.placement.pose,
                     state.motion, std::vector<Vec3>(points.begin(), points.end())};
    };
    for (const StructureState& structure : snapshot.structures)
        value.structures.push_back(stateOf(structure, structure.deformed));
    for (const EndpointState& endpoint : snapshot.endpoints)
        value.endpoints.push_back(stateOf(endpoint, endpoint.points));
    return value;
}

/// Leaves the table on the stack.
void pushState(Call& call, const SnapshotValue& snapshot, const State& state) {
    lua_newtable(call.state());
    const auto* occurrence = std::get_if<std::size_t>(&state.place);
    call.setField("id", occurrence ? occurrenceId(snapshot.timeline->occurrences(), *occurrence)
                                   : std::get<std::string>(state.place));
    call.setField("position", state.pose.position);
    call.setField("rotation", state.pose.rotation);
    if (!state.motion)
        return;
    lua_newtable(call.state());
    call.setField("position", state.motion->pose.position);
    call.setField("rotation", state.motion->pose.rotation);
    call.setField("velocity", state.motion->velocity);
    call.setField("angular_velocity", degrees(state.motion->angularVelocity));
    lua_setfield(call.state(), -2, "rigid_motion");
}

void setPoints(Call& call, const char* name, const std::vector<Vec3>& points) {
    call.giveList(points, [&](const Vec3& point) { call.push(point); });
    lua_setfield(call.state(), -2, name);
}

int giveStructureStates(Call& call, const SnapshotValue& snapshot) {
    return call.giveList(snapshot.structures, [&](const State& state) {
        pushState(call, snapshot, state);
        if (state.spec.id)
            call.setField("structure_id", numberOf(*state.spec.id));
        call.setField("structure", StructureSpec{state.spec});
        if (state.points.empty())
            return;
        lua_newtable(call.state());
        setPoints(call, "vertices", state.points);
        lua_setfield(call.state(), -2, "deformation");
    });
}

int giveEndpointStates(Call& call, const SnapshotValue& snapshot) {
    return call.giveList(snapshot.endpoints, [&](const State& state) {
        pushState(call, snapshot, state);
        call.setField("antenna", EndpointSpec{state.spec});
        setPoints(call, "points", state.points);
    });
}

Vec3 vectorAt(Call& call, int index, const Vec3& fallback) {
    return call.has(index) ? std::get<Vec3>(valueAt(call, index, attr::position)) : fallback;
}

Pose poseIn(Call& call, int table, const Pose& fallback) {
    const int rotation = option(call, table, "rotation");
    return {vectorAt(call, option(call, table, "position"), fallback.position),
            call.has(rotation) ? valueAs<Quat>(valueAt(call, rotation, attr::rotation)) : fallback.rotation};
}

std::vector<Vec3> pointsAt(Call& call, int index) {
    std::vector<Vec3> points;
    forEachListed(call, index, "points", [&](int item, std::int64_t) { points.push_back(vectorAt(call, item, {})); });
    return points;
}

/// The fields that both kinds of state have. Without an `id`, it has that of its spec, or else its place in the list.
State stateAt(Call& call, int table, NodeSpec spec, std::int64_t position) {
    const Placement authored = Placement().child(transformAt(spec.node, std::nullopt));
    const std::string id = textField(call, table, "id", fmt::to_string(spec.id ? numberOf(*spec.id) : position));
    State state{std::move(spec), id, poseIn(call, table, authored.pose)};
    if (const int motion = option(call, table, "rigid_motion"); call.has(motion)) {
        checkFields(call, motion, {"position", "rotation", "velocity", "angular_velocity"});
        state.motion = {poseIn(call, motion, state.pose), vectorAt(call, option(call, motion, "velocity"), Vec3(0)),
                        radians(vectorAt(call, option(call, motion, "angular_velocity"), Vec3(0)))};
        state.pose = state.motion->pose;
    }
    return state;
}

State structureStateAt(Call& call, SceneHost& host, int table, std::int64_t position) {
    checkFields(call, table,
                {"structure", "rigid_motion", "deformation", "id", "structure_id", "position", "rotation"});
    NodeSpec spec =
        specAt<StructureSpec>(call, host, option(call, table, "structure"), {}, "the `structure` of a state");
    if (!isStructure(spec.node))
        call.raise("item {}, \"{}\", is not a structure", position, spec.node.name);
    State state = stateAt(call, table, std::move(spec), position);
    const int deformation = option(call, table, "deformation");
    checkFields(call, deformation, {"vertices"});
    state.points = pointsAt(call, option(call, deformation, "vertices"));
    return state;
}

State endpointStateAt(Call& call, SceneHost& host, int table, std::int64_t position) {
    checkFields(call, table, {"antenna", "rigid_motion", "id", "position", "rotation", "points"});
    NodeSpec spec = specAt<EndpointSpec>(call, host, option(call, table, "antenna"), {}, "the `antenna` of a state");
    if (!spec.node.isEndpoint())
        call.raise("item {}, \"{}\", is not an endpoint", position, spec.node.name);
    State state = stateAt(call, table, std::move(spec), position);
    const int points = option(call, table, "points");
    const Placement placement{state.pose, Placement().child(transformAt(state.spec.node, std::nullopt)).stretch};
    state.points = call.has(points) ? pointsAt(call, points) : pointsOf(state.spec.node, placement, std::nullopt);
    return state;
}

std::int64_t countAt(Call& call, int index, std::string_view what) {
    if (lua_isinteger(call.state(), index) == 0 || call.integer(index) < 0)
        call.raise("{} must be a whole number that is not negative", what);
    return call.integer(index);
}

int newSnapshot(Call& call, SceneHost& host) {
    luaL_checktype(call.state(), 1, LUA_TTABLE);
    checkFields(call, 1,
                {"time_s", "structures", "endpoints", "metadata", "versions", "topology_version", "geometry_version",
                 "material_version", "assignment_version", "source_scene", "dynamic_revision", "dynamic_sources"});
    const int time = option(call, 1, "time_s");
    if (lua_type(call.state(), time) != LUA_TNUMBER || !std::isfinite(lua_tonumber(call.state(), time)))
        call.raise("a snapshot needs `time_s`, as one finite number");
    SnapshotValue value{call.number(time), versionsIn(call, 1),
                        std::get<std::string>(valueAt(call, option(call, 1, "metadata"), attr::metadata))};
    if (const int source = option(call, 1, "source_scene"); call.has(source)) {
        if (!call.as<Scene>(source))
            call.raise("source_scene must be a SceneValue, not a {}", luaL_typename(call.state(), source));
        value.source = call.boxed<Scene>(source);
    }
    if (const int revision = option(call, 1, "dynamic_revision"); call.has(revision))
        value.dynamicRevision = countAt(call, revision, "dynamic_revision");
    forEachListed(call, option(call, 1, "dynamic_sources"), "node IDs", [&](int item, std::int64_t) {
        value.dynamicSources.push_back(countAt(call, item, "a dynamic source"));
    });
    forEachListed(call, option(call, 1, "structures"), "StructureStates", [&](int item, std::int64_t position) {
        value.structures.push_back(structureStateAt(call, host, item, position));
    });
    forEachListed(call, option(call, 1, "endpoints"), "EndpointStates", [&](int item, std::int64_t position) {
        value.endpoints.push_back(endpointStateAt(call, host, item, position));
    });
    return call.give(value);
}

int giveField(Call& call, const SnapshotValue& snapshot, std::string_view field) {
    if (field == "source_scene")
        return snapshot.source ? call.give(*snapshot.source) : call.give(nullptr);
    if (field == "dynamic_revision")
        return snapshot.dynamicRevision ? call.give(*snapshot.dynamicRevision) : call.give(nullptr);
    if (field == "dynamic_sources")
        return call.giveList(snapshot.dynamicSources, [&](std::int64_t id) { call.push(id); });
    return field == "time" || field == "time_s" ? call.give(snapshot.time) : 0;
}

} // namespace

void openSnapshotValues(Call& library, SceneHost& host) {
    Vm& vm = library.vm();
    library.defineType<SnapshotValue>(readOnly<SnapshotValue>(giveField));
    vm.define({"SceneValue:Snapshot", "(time?: number): SceneSnapshot",
               "Static: as authored, with the scene's own counters."},
              [](Call& call) {
                  return call.give(valueOf(SceneSnapshot::of(call.boxed<Scene>(1), call.has(2) ? call.number(2) : 0)));
              });
    vm.define({"SceneValue:At", "(time: number): SceneSnapshot",
               "Dynamic: with keyed and simulated motion, and deformation."},
              [&host](Call& call) {
                  return call.give(
                      valueOf(SceneSnapshot::of(call.must(host.momentOf(call.boxed<Scene>(1), timeAt(call, 2))))));
              });
    vm.define({"SceneSnapshot.new", "(parts: table): SceneSnapshot",
               "From `time_s` and its other fields, lists of states, and the `metadata` and counters of `Scene.new`."},
              [&host](Call& call) { return newSnapshot(call, host); });
    defineVersionMethods<SnapshotValue>(vm, [](const SnapshotValue& snapshot) { return snapshot.versions; });
    vm.define({"SceneSnapshot:Structures", "(): StructureState[]", "One for each occurrence."},
              [](Call& call) { return giveStructureStates(call, call.boxed<SnapshotValue>(1)); });
    vm.define({"SceneSnapshot:Endpoints", "(): EndpointState[]", "One for each occurrence."},
              [](Call& call) { return giveEndpointStates(call, call.boxed<SnapshotValue>(1)); });
    vm.define({"SceneSnapshot:Metadata", "(): table", "A copy of the scene's."},
              [](Call& call) { return giveMetadata(call, call.boxed<SnapshotValue>(1).metadata); });
}

} // namespace orrery::lua
