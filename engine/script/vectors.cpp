#include "engine/core/portable_math.h"
#include "engine/script/libraries.h"

#include <span>

namespace orrery::lua {
namespace {

Vec4 componentsIn(const Vec3& vector) {
    return {vector, 0};
}

Vec4 componentsIn(const Quat& rotation) {
    return componentsOf(rotation);
}

template <class T>
double& componentAt(Call& call) {
    T& value = call.boxed<T>(1);
    const std::string key = textOf(call, 2);
    if constexpr (std::is_same_v<T, Quat>)
        if (key == "w")
            return value.w;
    if (key != "x" && key != "y" && key != "z")
        call.raise("a {} has no field or method \"{}\"", typeName<T>, key);
    return key == "x" ? value.x : (key == "y" ? value.y : value.z);
}

/// Components, equality and text.
template <class T>
std::vector<std::pair<const char*, Function>> commonMetamethods() {
    return {
        {"__index", [](Call& call) { return call.give(componentAt<T>(call)); }},
        {"__newindex",
         [](Call& call) {
             componentAt<T>(call) = luaL_checknumber(call.state(), 3);
             return 0;
         }},
        {"__eq",
         [](Call& call) { return call.give(call.as<T>(1) && call.as<T>(2) && *call.as<T>(1) == *call.as<T>(2)); }},
        {"__tostring",
         [](Call& call) {
             const Vec4 all = componentsIn(call.boxed<T>(1)) + 0.0;
             return call.give(fmt::format("({:.6g})", fmt::join(std::span(&all.x, T::length()), ", ")));
         }},
        {"__concat", [](Call& call) { return call.give(textOf(call, 1) + textOf(call, 2)); }},
    };
}

/// A number counts as a vector with it in each component.
Vec3 factor(Call& call, int index) {
    return lua_type(call.state(), index) == LUA_TNUMBER ? Vec3(lua_tonumber(call.state(), index))
                                                        : call.boxed<Vec3>(index);
}

Vec3 unitOrZero(const Vec3& vector) {
    return vector == Vec3(0) ? vector : normalize(vector / largest(abs(vector)));
}

double angleBetween(const Vec3& a, const Vec3& b) {
    return portable::atan2Degrees(length(cross(a, b)), dot(a, b));
}

Quat lookRotation(Call& call) {
    const Vec3 forward = unitOrZero(call.vector(1));
    const Vec3 up = call.has(2) ? call.vector(2) : Vec3(0, 1, 0);
    if (length(cross(forward, up)) < 1e-12)
        call.raise("the direction must be neither zero nor along the up vector");
    return quatLookAtRH(forward, up);
}

/// Both as `Type.Name(value, ...)` and as `value:Name(...)`.
void defineBoth(Vm& vm, const std::string& type, const Entry& method, const Function& function) {
    const std::string rest = method.signature.substr(1);
    vm.define({type + ':' + method.name, method.signature, method.help}, function);
    vm.define(
        {type + '.' + method.name, fmt::format("(self: {}{}{}", type, rest[0] == ')' ? "" : ", ", rest), method.help},
        function);
}

/// Values can be changed in place, so each use of a constant makes a new one.
template <class T>
void defineConstants(Call& call, std::map<std::string, T> constants) {
    lua_State* state = call.state();
    lua_getglobal(state, typeName<T>);
    lua_newtable(state);
    call.vm().pushFunction(state, [constants = std::move(constants)](Call& own) {
        const auto found = constants.find(textOf(own, 2));
        return found == constants.end() ? own.give(nullptr) : own.give(found->second);
    });
    lua_setfield(state, -2, "__index");
    lua_setmetatable(state, -2);
    lua_pop(state, 1);
}

void openVector3(Call& library) {
    auto metamethods = commonMetamethods<Vec3>();
    metamethods.insert(metamethods.end(),
                       {{"__add", [](Call& call) { return call.give(call.boxed<Vec3>(1) + call.boxed<Vec3>(2)); }},
                        {"__sub", [](Call& call) { return call.give(call.boxed<Vec3>(1) - call.boxed<Vec3>(2)); }},
                        {"__unm", [](Call& call) { return call.give(-call.boxed<Vec3>(1)); }},
                        {"__mul", [](Call& call) { return call.give(factor(call, 1) * factor(call, 2)); }},
                        {"__div", [](Call& call) { return call.give(factor(call, 1) / factor(call, 2)); }}});
    library.defineType<Vec3>(metamethods);

    Vm& vm = library.vm();
    vm.define({"Vector3.new", "(x?: number, y?: number, z?: number): Vector3", "Components left out are 0."},
              [](Call& call) {
                  const auto at = [&](int index) { return luaL_optnumber(call.state(), index, 0); };
                  return call.give(Vec3(at(1), at(2), at(3)));
              });
    const auto both = [&](const Entry& method, const Function& function) {
        defineBoth(vm, "Vector3", method, function);
    };
    both({"Length", "(): number", "Its magnitude."}, [](Call& call) { return call.give(length(call.vector(1))); });
    both({"Normalized", "(): Vector3", "Of length 1, or zero if it is zero."},
         [](Call& call) { return call.give(unitOrZero(call.vector(1))); });
    both({"Dot", "(other: Vector3): number", "The dot product."},
         [](Call& call) { return call.give(dot(call.vector(1), call.vector(2))); });
    both({"Cross", "(other: Vector3): Vector3", "The right-handed cross product."},
         [](Call& call) { return call.give(cross(call.vector(1), call.vector(2))); });
    both({"Distance", "(other: Vector3): number", "Between two points."},
         [](Call& call) { return call.give(distance(call.vector(1), call.vector(2))); });
    both({"Angle", "(other: Vector3): number", "Between two directions, in degrees."},
         [](Call& call) { return call.give(angleBetween(call.vector(1), call.vector(2))); });
    both({"Lerp", "(other: Vector3, fraction: number): Vector3", "That far along the line to the other."},
         [](Call& call) { return call.give(mix(call.vector(1), call.vector(2), call.number(3))); });
    both({"Unpack", "(): number, number, number", "Its x, y and z."}, [](Call& call) {
        const Vec3 vector = call.boxed<Vec3>(1);
        return call.give(vector.x, vector.y, vector.z);
    });
    defineConstants<Vec3>(library, {{"zero", Vec3(0)},
                                    {"one", Vec3(1)},
                                    {"right", {1, 0, 0}},
                                    {"left", {-1, 0, 0}},
                                    {"up", {0, 1, 0}},
                                    {"down", {0, -1, 0}},
                                    {"back", {0, 0, 1}},
                                    {"forward", {0, 0, -1}}});
}

void openQuaternion(Call& library) {
    auto metamethods = commonMetamethods<Quat>();
    metamethods.emplace_back("__mul", [](Call& call) {
        return call.as<Vec3>(2) ? call.give(call.rotation(1) * call.boxed<Vec3>(2))
                                : call.give(call.boxed<Quat>(1) * call.boxed<Quat>(2));
    });
    library.defineType<Quat>(metamethods);

    Vm& vm = library.vm();
    vm.define({"Quaternion.new", "(x: number, y: number, z: number, w: number): Quaternion", "From its components."},
              [](Call& call) {
                  return call.give(
                      quatFromComponents({call.number(1), call.number(2), call.number(3), call.number(4)}));
              });
    vm.define({"Quaternion.Euler", "(x: number, y: number, z: number): Quaternion",
               "Degrees about the fixed X, then Y, then Z axis."},
              [](Call& call) { return call.give(quatFromEuler({call.number(1), call.number(2), call.number(3)})); });
    vm.define({"Quaternion.AngleAxis", "(degrees: number, axis: Vector3): Quaternion", "A turn about an axis."},
              [](Call& call) {
                  luaL_argcheck(call.state(), call.vector(2) != Vec3(0), 2, "the axis is zero");
                  return call.give(rotationAbout(unitOrZero(call.vector(2)), call.number(1)));
              });
    vm.define({"Quaternion.LookRotation", "(direction: Vector3, up?: Vector3): Quaternion", "Turns −Z to a direction."},
              [](Call& call) { return call.give(lookRotation(call)); });
    const auto both = [&](const Entry& method, const Function& function) {
        defineBoth(vm, "Quaternion", method, function);
    };
    both({"Inverse", "(): Quaternion", "The turn that undoes it."},
         [](Call& call) { return call.give(conjugate(call.rotation(1))); });
    both({"Normalized", "(): Quaternion", "Of length 1."}, [](Call& call) { return call.give(call.rotation(1)); });
    both({"Slerp", "(other: Quaternion, fraction: number): Quaternion", "That far along the shorter arc to the other."},
         [](Call& call) { return call.give(orrery::slerp(call.rotation(1), call.rotation(2), call.number(3))); });
    both({"ToEuler", "(): Vector3", "Degrees about the fixed X, then Y, then Z axis."},
         [](Call& call) { return call.give(eulerFromQuat(call.rotation(1))); });
    defineConstants<Quat>(library, {{"identity", noRotation}});
}

} // namespace

void openVectors(Call& call) {
    openVector3(call);
    openQuaternion(call);
}

} // namespace orrery::lua
