#include "engine/authoring/create.h"
#include "engine/authoring/structure.h"
#include "engine/authoring/values.h"
#include "engine/core/text.h"
#include "engine/io/value_json.h"
#include "engine/scene/edits.h"
#include "engine/scene/hierarchy/graph.h"
#include "engine/script/authoring/scene_host.h"
#include "engine/script/libraries.h"
#include "engine/script/values.h"

namespace orrery::lua {
namespace {

constexpr int deepestDescription = 100;

void readGroup(Call& call, SceneHost& host, int table, Entity& entity, Owner owner, const std::string& prefix,
               std::initializer_list<std::string_view> others) {
    lua_State* state = call.state();
    pushOrderedKeys(call, table);
    const int keys = call.count();
    call.forEachItem(keys, [&](int item, std::int64_t /*position*/) {
        const std::string name = prefix + textOf(call, item);
        if (std::ranges::find(others, name) != others.end())
            return;
        if (lua_rawget(state, table) == LUA_TTABLE && isAttributeGroup(owner, name))
            return readGroup(call, host, item, entity, owner, name + '.', {});
        call.push(name);
        const AttributeInfo& attribute = attributeAt(call, item + 1, owner);
        entity.set(attribute, attributeValueAt(call, host, item, attribute));
    });
    lua_settop(state, keys - 1);
}

template <class Enum, std::size_t Count>
Enum named(Call& call, const std::array<std::string_view, Count>& names, std::string_view what, std::string_view name) {
    const auto* found = std::ranges::find(names, name);
    if (found == names.end())
        call.raise("unknown {} \"{}\"; use one of {}", what, name, fmt::join(names, ", "));
    return static_cast<Enum>(found - names.begin());
}

/// A whole description is read before any of it is added, so that an error adds nothing.
struct Described {
    Node node;
    std::vector<Described> children;
};

Described readNode(Call& call, SceneHost& host, int table, int depth) {
    lua_State* state = call.state();
    if (!lua_istable(state, table) || depth > deepestDescription)
        call.raise("describe a node with a table, nested at most {} deep", deepestDescription);
    const NodeType type = nodeTypeNamed(call, textField(call, table, "type", "mob"));
    Described described{Node(textField(call, table, "name", nameOf(type)), type)};
    readAttributes(call, host, table, described.node, described.node.owner(), {"name", "type", "children"});
    call.must(host.check(described.node));
    const int top = call.count();
    if (lua_getfield(state, table, "children") != LUA_TNIL) {
        if (!lua_istable(state, -1))
            call.raise("children must be a list of tables");
        call.forEachItem(top + 1, [&](int child, std::int64_t /*position*/) {
            described.children.push_back(readNode(call, host, child, depth + 1));
        });
    }
    lua_settop(state, top);
    return described;
}

NodeId add(SceneBuilder& draft, Described described, std::optional<NodeId> parent) {
    const NodeId id = draft.add(std::move(described.node), parent);
    for (Described& child : described.children)
        add(draft, std::move(child), id);
    return id;
}

int wrap(Call& call, SceneHost& host, Result<Edited> (*edit)(const Scene&, std::span<const Path>)) {
    const std::vector<Path> paths = topmost(pathsAt(call, host, 1));
    const Edited edited = call.must(edit(call.must(host.scene()), paths));
    const int results = giveEdited(call, host, edited);
    for (const Path& path : paths)
        host.move(path, childPath(edited.selection.front(), path.back()));
    return results;
}

void openNodes(Vm& vm, SceneHost& host) {
    vm.define({"Scene.Create", "(node: table, parent?: GameObject): GameObject",
               "From a table with a `name`, a `type`, attributes as in the file, and a list of `children`."},
              [&host](Call& call) {
                  const Path parent = parentAt(call, host, 2);
                  Described described = readNode(call, host, 1, 0);
                  const NodeId id = add(*call.must(host.draft()), std::move(described), nodeAt(parent));
                  pushObject(call, host.handleOf(childPath(parent, id)));
                  return 1;
              });
    vm.define({"Scene.Prefab", "(kind: string, parent?: GameObject): GameObject",
               "Adds an `arrow`, `axes`, `hollow_box` or `stairs`."},
              [&host](Call& call) {
                  constexpr std::array<std::string_view, 4> names{"arrow", "axes", "hollow_box", "stairs"};
                  const Scene inserted = prefab(named<Prefab>(call, names, "prefab", call.text(1)));
                  return giveEdited(
                      call, host,
                      insertScene(call.must(host.scene()), inserted, parentAt(call, host, 2), RelativeTo::Parent));
              });
    vm.define({"Scene.Roots", "(): GameObject[]", "The nodes without parents."}, [&host](Call& call) {
        const Scene scene = call.must(host.scene());
        return call.giveList(scene.roots(), [&](NodeId id) { pushObject(call, host.handleOf({id})); });
    });
    vm.define({"Scene.Group", "(objects: GameObject|GameObject[]): GameObject", "Moves them into a new group."},
              [&host](Call& call) { return wrap(call, host, group); });
    vm.define({"Scene.WrapInPhysicsRoot", "(objects: GameObject|GameObject[]): GameObject",
               "Gives them a world of their own."},
              [&host](Call& call) { return wrap(call, host, wrapInPhysicsRoot); });
    vm.define({"Scene.Selection", "(): GameObject[]", "What is selected in the window."}, [&host](Call& call) {
        return call.giveList(host.selection, [&](const Path& path) { pushObject(call, host.handleOf(path)); });
    });
    vm.define({"Scene.Select", "(objects: GameObject|GameObject[])", "Selects them when the script ends."},
              [&host](Call& call) {
                  host.selection = pathsAt(call, host, 1);
                  return 0;
              });
}

MaterialId materialAt(Call& call, const Scene& scene) {
    const MaterialId id{call.integer(1)};
    if (!scene.materials().find(id))
        call.raise("no material has id {}", numberOf(id));
    return id;
}

void readMaterial(Call& call, SceneHost& host, int table, Material& material) {
    luaL_checktype(call.state(), table, LUA_TTABLE);
    material.name = textField(call, table, "name", material.name);
    readAttributes(call, host, table, material, Owner::Material, {"name"});
}

void openSettingsAndMaterials(Vm& vm, SceneHost& host) {
    vm.define({"Scene.Get", "(setting: string): any", "Such as `duration` or `gravity`."}, [&host](Call& call) {
        const AttributeInfo& attribute = attributeAt(call, 1, Owner::Settings);
        pushValue(call, attribute, Value(host.settings().attributes.value(attribute)));
        return 1;
    });
    vm.define({"Scene.Set", "(setting: string, value: any)", "Nil stands for the default."}, [&host](Call& call) {
        const AttributeInfo& attribute = attributeAt(call, 1, Owner::Settings);
        Value value = valueAt(call, 2, attribute);
        call.must(host.draft())->settings().set(attribute, std::move(value));
        return 0;
    });
    vm.define({"Scene.AddMaterial", "(material: table): integer",
               "From a `name` and attributes. Set its ID as a mob's `material`."},
              [&host](Call& call) {
                  Material material;
                  readMaterial(call, host, 1, material);
                  return call.give(numberOf(call.must(host.addMaterial(std::move(material)))));
              });
    vm.define(
        {"Scene.GetMaterial", "(id: integer, attribute: string): any", "Such as `friction`."}, [&host](Call& call) {
            const Scene scene = call.must(host.scene());
            const AttributeInfo& attribute = attributeAt(call, 2, Owner::Material);
            pushValue(call, attribute, scene.materials().find(materialAt(call, scene))->attributes.value(attribute));
            return 1;
        });
    vm.define({"Scene.SetMaterial", "(id: integer, changes: table)",
               "Changes the name and the attributes that the table has."},
              [&host](Call& call) {
                  const Scene scene = call.must(host.scene());
                  SceneBuilder draft(scene);
                  readMaterial(call, host, 2, draft.edit(materialAt(call, scene)));
                  call.must(host.replace(draft.freeze()));
                  return 0;
              });
    vm.define({"Scene.RemoveMaterial", "(id: integer)", "Its mobs get the default material."}, [&host](Call& call) {
        const Scene scene = call.must(host.scene());
        call.must(host.replace(removeMaterial(scene, materialAt(call, scene))));
        return 0;
    });
}

} // namespace

std::string textField(Call& call, int table, const char* key, std::string_view fallback) {
    const int type = lua_getfield(call.state(), table, key);
    if (type != LUA_TNIL && type != LUA_TSTRING)
        call.raise("{} must be a text, not a {}", key, lua_typename(call.state(), type));
    std::string text(type == LUA_TNIL ? fallback : call.text(-1));
    jsonAt(call, -1);
    lua_pop(call.state(), 1);
    return text;
}

NodeType nodeTypeNamed(Call& call, std::string_view name) {
    return named<NodeType>(call, nodeTypeNames, "node type", name);
}

double timeAt(Call& call, int index) {
    const double time = call.number(index);
    luaL_argcheck(call.state(), time >= 0, index, "a time cannot be negative");
    return time;
}

std::vector<Path> pathsAt(Call& call, SceneHost& host, int index) {
    if (!lua_istable(call.state(), index))
        return {host.pathAt(liveObjectAt(call, host, index))};
    std::vector<Path> paths;
    call.forEachItem(index, [&](int item, std::int64_t position) {
        const GameObject* object = call.as<GameObject>(item);
        if (!object)
            call.raise("item {} of the list is not a GameObject", position);
        paths.push_back(host.pathAt(alive(call, host, object->handle)));
    });
    return paths;
}

Path parentAt(Call& call, SceneHost& host, int index) {
    return call.has(index) ? host.pathAt(liveObjectAt(call, host, index)) : Path();
}

int giveEdited(Call& call, SceneHost& host, const Result<Edited>& edited) {
    const Edited result = call.must(edited);
    call.must(host.replace(result.scene));
    luaL_checkstack(call.state(), static_cast<int>(result.selection.size()) + 4, "too many results");
    for (const Path& path : result.selection)
        pushObject(call, host.handleOf(path));
    return static_cast<int>(result.selection.size());
}

void readAttributes(Call& call, SceneHost& host, int table, Entity& entity, Owner owner,
                    std::initializer_list<std::string_view> others) {
    readGroup(call, host, lua_absindex(call.state(), table), entity, owner, "", others);
}

void openSceneEditing(Call& call, SceneHost& host) {
    openNodes(call.vm(), host);
    openSettingsAndMaterials(call.vm(), host);
}

} // namespace orrery::lua
