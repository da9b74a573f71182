#pragma once

#include "engine/core/mesh.h"

#include <string>
#include <variant>

namespace orrery {

/// What an attribute holds. A choice is its index; a rotation is Euler angles or a quaternion.
using Value = std::variant<bool, std::int64_t, double, Vec3, Quat, std::string, Points, TexCoords, Triangles, Bytes,
                           Integers, Numbers, Quads>;

template <class T>
decltype(auto) valueAs(const Value& value) {
    if constexpr (std::is_same_v<T, Value>) {
        return (value);
    } else if constexpr (std::is_enum_v<T>) {
        return static_cast<T>(std::get<std::int64_t>(value));
    } else if constexpr (std::is_same_v<T, Quat>) {
        const Vec3* euler = std::get_if<Vec3>(&value);
        return euler ? quatFromEuler(*euler) : Quat(std::get<Quat>(value));
    } else {
        return std::get<T>(value);
    }
}

template <class Enum>
    requires std::is_enum_v<Enum>
Value toValue(Enum choice) {
    return static_cast<std::int64_t>(choice);
}

/// The numbers that animate: one for a scalar, three for a vector, four for a quaternion.
int componentCount(const Value& value);
Vec4 componentsOf(const Value& value);
/// A value of the same kind as `like`.
Value withComponents(const Value& like, const Vec4& components);

void hashValue(Hasher& hasher, const Value& value);

} // namespace orrery
