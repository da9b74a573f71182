#include "engine/script/authoring/scene_parts.h"

#include "engine/scene/attributes/node.h"
#include "engine/script/libraries.h"
#include "engine/script/values.h"

#include <utility>

namespace orrery::lua {
namespace {

/// `longName` is such as `material_id`, and may stand in place of `id`.
template <class Id>
std::optional<Id> idField(Call& call, int table, const char* longName) {
    std::optional<Id> id;
    for (const char* name : {"id", longName}) {
        if (lua_getfield(call.state(), table, name) != LUA_TNIL) {
            if (lua_isinteger(call.state(), -1) == 0)
                call.raise("an id must be a whole number");
            if (const Id given{call.integer(-1)}; std::exchange(id, given).value_or(given) != given)
                call.raise("id and {} differ", longName);
        }
        lua_pop(call.state(), 1);
    }
    return id;
}

const char* longIdName(const NodeSpec& spec) {
    return spec.node.isEndpoint() ? "antenna_id" : "structure_id";
}

template <class Id>
int giveId(Call& call, const std::optional<Id>& id) {
    return id ? call.give(numberOf(*id)) : call.give(nullptr);
}

void change(Call& call, SceneHost& host, int table, MaterialSpec& spec) {
    luaL_checktype(call.state(), table, LUA_TTABLE);
    if (const auto id = idField<MaterialId>(call, table, "material_id"))
        spec.id = id;
    spec.material.name = textField(call, table, "name", spec.material.name);
    readAttributes(call, host, table, spec.material, Owner::Material, {"id", "material_id", "name"});
}

void change(Call& call, SceneHost& host, int table, NodeSpec& spec, const Scene& scene) {
    lua_State* state = call.state();
    luaL_checktype(state, table, LUA_TTABLE);
    spec.node.type = nodeTypeNamed(call, textField(call, table, "type", nameOf(spec.node.type)));
    if (const auto id = idField<NodeId>(call, table, longIdName(spec)))
        spec.id = id;
    spec.node.name = textField(call, table, "name", spec.node.name.empty() ? nameOf(spec.node.type) : spec.node.name);
    readAttributes(call, host, table, spec.node, spec.node.owner(),
                   {"id", longIdName(spec), "name", "type", "material"});
    call.must(normalise(spec.node));
    if (const int type = lua_getfield(state, table, "material"); type == LUA_TNUMBER) {
        const Material* known = scene.materials().find(MaterialId{lua_tointeger(state, -1)});
        if (!known)
            call.raise("no material has id {}; give the material itself", textOf(call, call.count()));
        spec.material = MaterialSpec::of(*known);
    } else if (type != LUA_TNIL) {
        spec.material = materialSpecAt(call, host, call.count());
    }
    lua_pop(state, 1);
}

template <class Spec>
Spec specFrom(Call& call, SceneHost& host, int table, const Scene& scene) {
    Spec spec;
    spec.node.type = std::is_same_v<Spec, EndpointSpec> ? NodeType::Receiver : NodeType::Mob;
    change(call, host, table, spec, scene);
    return spec;
}

int giveAttribute(Call& call, const Entity& entity, Owner owner, std::string_view name) {
    const AttributeInfo* attribute = findAttribute(owner, name);
    if (attribute)
        pushValue(call, *attribute, entity.attributes.value(*attribute));
    return attribute ? 1 : 0;
}

int giveNodeField(Call& call, const NodeSpec& spec, std::string_view field) {
    if (field == "id" || field == longIdName(spec))
        return giveId(call, spec.id);
    if (field == "name" || field == "type")
        return call.give(field == "name" ? std::string_view(spec.node.name) : nameOf(spec.node.type));
    if (field == "material")
        return spec.material ? call.give(*spec.material) : call.give(nullptr);
    return giveAttribute(call, spec.node, spec.node.owner(), field);
}

template <class Spec>
void openNodeSpec(Call& library, SceneHost& host, const std::string& help) {
    const std::string type = typeName<Spec>;
    library.defineType<Spec>(readOnly<Spec>(giveNodeField));
    Vm& vm = library.vm();
    vm.define({type + ".new", "(fields: table): " + type, help},
              [&host](Call& call) { return call.give(specFrom<Spec>(call, host, 1, {})); });
    vm.define({type + ":With", "(changes: table): " + type, "A copy with those fields changed."}, [&host](Call& call) {
        Spec spec = call.boxed<Spec>(1);
        change(call, host, 2, spec, {});
        return call.give(spec);
    });
    vm.define(
        {type + ":Get", "(attribute: string): any", "By a name such as `shape.size`. Fields give the undotted ones."},
        [](Call& call) {
            const Node& node = call.boxed<Spec>(1).node;
            return giveAttribute(call, node, node.owner(), attributeAt(call, 2, node.owner()).name);
        });
}

void openMaterial(Call& library, SceneHost& host) {
    library.defineType<MaterialSpec>(
        readOnly<MaterialSpec>([](Call& call, const MaterialSpec& spec, std::string_view field) {
            if (field == "id" || field == "material_id")
                return giveId(call, spec.id);
            return field == "name" ? call.give(spec.material.name)
                                   : giveAttribute(call, spec.material, Owner::Material, field);
        }));
    library.vm().define({"Material.new", "(fields: table): Material",
                         "From an optional `id` and `name`, and attributes such as `eps_r`."},
                        [&host](Call& call) { return call.give(materialSpecAt(call, host, 1)); });
    library.vm().define({"Material:With", "(changes: table): Material", "A copy with those fields changed."},
                        [&host](Call& call) {
                            MaterialSpec spec = call.boxed<MaterialSpec>(1);
                            change(call, host, 2, spec);
                            return call.give(spec);
                        });
}

int giveAdvanced(Call& call, const Versions& versions, int table) {
    std::map<std::string, std::int64_t> increments;
    const Json given = jsonAt(call, table);
    if (!given.is_object() && !given.empty())
        call.raise("give the counters as a table, such as {{geometry = 1}}");
    for (const auto& [name, amount] : given.items()) {
        if (!amount.is_number_integer())
            call.raise("{} must be a whole number", name);
        increments[name] = amount.get<std::int64_t>();
    }
    return call.give(call.must(advanced(versions, increments)));
}

void openVersions(Call& library) {
    auto metamethods = readOnly<Versions>([](Call& call, const Versions& versions, std::string_view field) {
        for (const auto& [name, counter] : versionCounters())
            if (name == field)
                return call.give(versions.*counter);
        return 0;
    });
    metamethods.emplace_back("__eq", [](Call& call) {
        return call.give(call.as<Versions>(1) && call.as<Versions>(2) &&
                         *call.as<Versions>(1) == *call.as<Versions>(2));
    });
    metamethods.emplace_back("__tostring", [](Call& call) {
        const auto& [topology, geometry, material, assignment] = call.boxed<Versions>(1);
        return call.give(fmt::format("topology {}, geometry {}, material {}, assignment {}", topology, geometry,
                                     material, assignment));
    });
    library.defineType<Versions>(metamethods);
    library.vm().define({"SceneVersions.new", "(counters?: table): SceneVersions",
                         "From `topology`, `geometry`, `material` and `assignment`, each 0 if left out."},
                        [](Call& call) { return giveAdvanced(call, {}, 1); });
    library.vm().define(
        {"SceneVersions:Advanced", "(increments: table): SceneVersions", "A copy with those counters raised."},
        [](Call& call) { return giveAdvanced(call, call.boxed<Versions>(1), 2); });
}

} // namespace

Function refusalToChange(std::string_view type) {
    return [type](Call& call) -> int { call.raise("a {} cannot be changed", type); };
}

MaterialSpec materialSpecAt(Call& call, SceneHost& host, int index) {
    if (const MaterialSpec* given = call.as<MaterialSpec>(index))
        return *given;
    if (!lua_istable(call.state(), index))
        call.raise("a material must be a Material or a table, not a {}", luaL_typename(call.state(), index));
    MaterialSpec spec;
    change(call, host, index, spec);
    return spec;
}

int option(Call& call, int table, const char* name) {
    luaL_checkstack(call.state(), LUA_MINSTACK, "too many options");
    if (call.has(table)) {
        luaL_checktype(call.state(), table, LUA_TTABLE);
        lua_getfield(call.state(), table, name);
    } else {
        call.push(nullptr);
    }
    return call.count();
}

void checkFields(Call& call, int table, const std::vector<std::string_view>& names) {
    lua_State* state = call.state();
    if (!call.has(table))
        return;
    if (!lua_istable(state, table))
        call.raise("a table is expected, not a {}; it can have {}", luaL_typename(state, table),
                   fmt::join(names, ", "));
    for (lua_pushnil(state); lua_next(state, table) != 0; lua_pop(state, 1))
        if (lua_type(state, -2) != LUA_TSTRING || std::ranges::find(names, call.text(-2)) == names.end())
            call.raise("the table can have only {}", fmt::join(names, ", "));
}

void forEachListed(Call& call, int list, std::string_view items, const std::function<void(int, std::int64_t)>& visit) {
    if (lua_istable(call.state(), list))
        call.forEachItem(list, visit);
    else if (call.has(list))
        call.raise("a list of {} is expected; put a single item in braces of its own", items);
}

Versions versionsIn(Call& call, int table) {
    if (const int given = option(call, table, "versions"); call.has(given))
        return call.boxed<Versions>(given);
    std::map<std::string, std::int64_t> counters;
    for (const auto& [name, counter] : versionCounters())
        if (const int index = option(call, table, fmt::format("{}_version", name).c_str()); call.has(index))
            counters.emplace(name, call.integer(index));
    return call.must(advanced({}, counters));
}

int giveMetadata(Call& call, const std::string& metadata) {
    if (metadata.empty())
        lua_newtable(call.state());
    else
        pushValue(call, attr::metadata, metadata);
    return 1;
}

template <class Spec>
NodeSpec specAt(Call& call, SceneHost& host, int index, const Scene& scene, std::string_view what) {
    if (const Spec* given = call.as<Spec>(index))
        return *given;
    if (!lua_istable(call.state(), index))
        call.raise("{} is neither of type {} nor a table", what, typeName<Spec>);
    return specFrom<Spec>(call, host, index, scene);
}

template <class Spec>
std::vector<NodeSpec> specsAt(Call& call, SceneHost& host, int index, const Scene& scene) {
    std::vector<NodeSpec> specs;
    forEachListed(call, index, fmt::format("{}s", typeName<Spec>), [&](int item, std::int64_t position) {
        specs.push_back(specAt<Spec>(call, host, item, scene, fmt::format("item {}", position)));
    });
    return specs;
}

template NodeSpec specAt<StructureSpec>(Call&, SceneHost&, int, const Scene&, std::string_view);
template NodeSpec specAt<EndpointSpec>(Call&, SceneHost&, int, const Scene&, std::string_view);
template std::vector<NodeSpec> specsAt<StructureSpec>(Call&, SceneHost&, int, const Scene&);
template std::vector<NodeSpec> specsAt<EndpointSpec>(Call&, SceneHost&, int, const Scene&);

std::optional<PhaseScreen> phaseScreenAt(Call& call, int index) {
    const Json given = jsonAt(call, index);
    if (given.is_null())
        return std::nullopt;
    const auto refuse = [&] {
        call.raise("a phase screen is a table of `heights`, which are rows of equally many numbers, and a `scale`");
    };
    checkFields(call, index, {"heights", "scale"});
    const Json rows = given.is_object() ? given.value("heights", Json()) : Json();
    if (!rows.is_array() || rows.empty() || !given.value("scale", Json(1)).is_number())
        refuse();
    std::vector<double> heights;
    for (const Json& row : rows) {
        if (!row.is_array() || row.empty() || row.size() != rows.front().size() ||
            !std::all_of(row.begin(), row.end(), std::mem_fn(&Json::is_number)))
            refuse();
        heights.insert(heights.end(), row.begin(), row.end());
    }
    return PhaseScreen{Numbers(std::move(heights)), std::ssize(rows.front()), given.value("scale", 1.0)};
}

void pushPhaseScreen(Call& call, const std::optional<PhaseScreen>& screen) {
    if (!screen)
        return call.push(nullptr);
    Json rows = Json::array();
    for (std::size_t index = 0; index < screen->heights.size(); ++index)
        rows[index / static_cast<std::size_t>(screen->columns)].push_back(screen->heights[index]);
    pushJson(call, {{"heights", std::move(rows)}, {"scale", screen->scale}});
}

void openSceneParts(Call& call, SceneHost& host) {
    openVersions(call);
    openMaterial(call, host);
    openNodeSpec<StructureSpec>(call, host,
                                "From a `shape`, and optionally an `id`, `name`, `material` and other attributes.");
    openNodeSpec<EndpointSpec>(call, host, "Its `type` is `transmitter`, `receiver` (the default) or `receiver_grid`.");
}

} // namespace orrery::lua
