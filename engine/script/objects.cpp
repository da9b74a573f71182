#include "engine/scene/attributes/transform.h"
#include "engine/script/host.h"
#include "engine/script/libraries.h"
#include "engine/script/values.h"

namespace orrery::lua {
namespace {

constexpr const char* knownObjects = "orrery.objects";
constexpr double lookUpCost = 200;

int giveFound(Call& call, Host& host, const std::string& base, std::string_view path) {
    call.charge(lookUpCost + static_cast<double>(path.size()));
    const Handle found = host.find(path.starts_with('/') ? std::string(path) : fmt::format("{}/{}", base, path));
    if (!host.exists(found))
        return call.give(nullptr);
    pushObject(call, found);
    return 1;
}

int describe(Call& call, Host& host) {
    const Handle object = call.boxed<GameObject>(1).handle;
    return call.give(host.exists(object) ? host.pathOf(object) : "dead GameObject");
}

void openHierarchy(Vm& vm, Host& host) {
    vm.define({"GameObject.Find", "(path: string): GameObject|nil",
               "By its path. One without a leading slash starts at the script's world root."},
              [&host](Call& call) { return giveFound(call, host, host.basePath(), call.text(1)); });
    const Function exists = [&host](Call& call) {
        return call.give(call.has(1) && host.exists(call.boxed<GameObject>(1).handle));
    };
    vm.define({"GameObject.Exists", "(object: GameObject|nil): boolean",
               "False for nil, for the owner of a terrain hit, and for something that is gone."},
              exists);
    vm.define({"GameObject:Exists", "(): boolean", "Every other method of a dead handle raises an error."}, exists);

    defineMethod(vm, host, {"Path", "(): string", "Such as `/Moon/Stack/Crate`."}, [&host](Call& call, Handle object) {
        call.charge(lookUpCost);
        return call.give(host.pathOf(object));
    });
    defineMethod(vm, host, {"Name", "(): string", "The node's name."},
                 [&host](Call& call, Handle object) { return call.give(host.factsOf(object).name); });
    defineMethod(vm, host, {"Type", "(): string", "Such as `mob` or `camera`."},
                 [&host](Call& call, Handle object) { return call.give(nameOf(host.factsOf(object).type)); });
    defineMethod(
        vm, host, {"Find", "(path: string): GameObject|nil", "A descendant, by its path from here."},
        [&host](Call& call, Handle object) { return giveFound(call, host, host.pathOf(object), call.text(2)); });
    defineMethod(vm, host, {"Parent", "(): GameObject|nil", "On this path."}, [&host](Call& call, Handle object) {
        const Handle parent = host.parentOf(object);
        if (!host.exists(parent))
            return call.give(nullptr);
        pushObject(call, parent);
        return 1;
    });
    defineMethod(vm, host, {"Children", "(): GameObject[]", "In order."}, [&host](Call& call, Handle object) {
        call.charge(16 * static_cast<double>(host.factsOf(object).childCount));
        return call.giveList(host.childrenOf(object), [&](Handle child) { pushObject(call, child); });
    });
    defineMethod(vm, host, {"Destroy", "()", "Removes it with its descendants. Their handles are dead at once."},
                 [&host](Call& call, Handle object) {
                     call.charge(lookUpCost);
                     call.must(host.destroy(object));
                     return 0;
                 });
}

void openAttributes(Vm& vm, Host& host) {
    defineMethod(vm, host, {"Get", "(attribute: string): any", "Its value now, by a name such as `body.mass`."},
                 [&host](Call& call, Handle object) {
                     const AttributeInfo& attribute = attributeAt(call, 2, host.factsOf(object).type);
                     pushValue(call, attribute, call.must(host.get(object, attribute)));
                     return 1;
                 });
    defineMethod(vm, host, {"Set", "(attribute: string, value: any)", "Nil stands for the default."},
                 [&host](Call& call, Handle object) {
                     const AttributeInfo& attribute = attributeAt(call, 2, host.factsOf(object).type);
                     call.charge(lookUpCost);
                     call.must(host.set(object, attribute, attributeValueAt(call, host, 3, attribute)));
                     return 0;
                 });
    defineMethod(vm, host, {"WorldPosition", "(): number, number, number", "The x, y and z of its origin."},
                 [&host](Call& call, Handle object) {
                     const Vec3 position = host.placementOf(object).pose.position;
                     return call.give(position.x, position.y, position.z);
                 });
    defineMethod(vm, host, {"Position", "(): Vector3", "The same as one vector."},
                 [&host](Call& call, Handle object) { return call.give(host.placementOf(object).pose.position); });
    defineMethod(vm, host, {"Rotation", "(): Quaternion", "In the same frame as its position."},
                 [&host](Call& call, Handle object) { return call.give(host.placementOf(object).pose.rotation); });
    defineMethod(vm, host, {"SetPosition", "(position: Vector3)", "In the frame that `Position` uses."},
                 [&host](Call& call, Handle object) {
                     call.charge(lookUpCost);
                     call.must(setWorldPosition(host, object, call.vector(2)));
                     return 0;
                 });
    defineMethod(vm, host, {"SetRotation", "(rotation: Quaternion)", "In the frame that `Rotation` uses."},
                 [&host](Call& call, Handle object) {
                     call.charge(lookUpCost);
                     call.must(setWorldRotation(host, object, call.rotation(2)));
                     return 0;
                 });
}

Result<Transform> localFor(Host& host, Handle object, const Pose& pose) {
    const Placement parent = host.placementOf(host.parentOf(object));
    if (parent.isFlat())
        return fail("{} is under a node with a scale of zero", host.pathOf(object));
    return parent.localOf({pose, host.placementOf(object).stretch});
}

Status setPlace(Host& host, Handle object, const AttributeInfo& attribute, const Value& value) {
    return attribute.validate(value).and_then(
        [&](const Value& valid) { return host.setPosed(object, attribute, valid); });
}

} // namespace

void pushObject(Call& call, Handle object) {
    lua_State* state = call.state();
    const auto key = static_cast<lua_Integer>(object + 1);
    luaL_getsubtable(state, LUA_REGISTRYINDEX, knownObjects);
    if (lua_rawgeti(state, -1, key) == LUA_TNIL) {
        lua_pop(state, 1);
        call.push(GameObject{object});
        lua_pushvalue(state, -1);
        lua_rawseti(state, -3, key);
    }
    lua_remove(state, -2);
}

Handle alive(Call& call, Host& host, Handle object) {
    constexpr double cost = 20;
    call.charge(cost);
    if (object == noIndex)
        call.raise("this GameObject is dead: terrain has no owner; ask GameObject.Exists first");
    if (!host.exists(object))
        call.raise("this GameObject is dead: {} is gone; ask GameObject.Exists first", host.pathOf(object));
    return object;
}

Handle liveObjectAt(Call& call, Host& host, int index) {
    return alive(call, host, call.boxed<GameObject>(index).handle);
}

void defineMethod(Vm& vm, Host& host, Entry entry, Method method) {
    entry.name.insert(0, "GameObject:");
    vm.define(std::move(entry),
              [&host, method = std::move(method)](Call& call) { return method(call, liveObjectAt(call, host, 1)); });
}

Value attributeValueAt(Call& call, Host& host, int index, const AttributeInfo& attribute) {
    if (attribute.type == ValueType::NodeReference && call.as<GameObject>(index))
        return numberOf(host.factsOf(liveObjectAt(call, host, index)).id);
    return valueAt(call, index, attribute);
}

Status setWorldPosition(Host& host, Handle object, const Vec3& position) {
    const auto local = localFor(host, object, {position, host.placementOf(object).pose.rotation});
    ORRERY_TRY(local);
    return setPlace(host, object, attr::position, local->position);
}

Status setWorldRotation(Host& host, Handle object, const Quat& rotation) {
    const auto local = localFor(host, object, {host.placementOf(object).pose.position, rotation});
    ORRERY_TRY(local);
    return setPlace(host, object, attr::rotation, local->rotation);
}

void openObjects(Call& call, Host& host) {
    call.defineType<GameObject>({{"__tostring", [&host](Call& own) { return describe(own, host); }},
                                 {"__concat", [](Call& own) { return own.give(textOf(own, 1) + textOf(own, 2)); }},
                                 {"__newindex", [](Call& own) -> int {
                                      own.raise("a GameObject has no fields; use object:Set(attribute, value)");
                                  }}});
    openHierarchy(call.vm(), host);
    openAttributes(call.vm(), host);
}

} // namespace orrery::lua
