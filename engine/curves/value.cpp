#include "engine/curves/value.h"

namespace orrery {

int componentCount(const Value& value) {
    if (std::holds_alternative<Quat>(value))
        return 4;
    return std::holds_alternative<Vec3>(value) ? 3 : 1;
}

Vec4 componentsOf(const Value& value) {
    if (const auto* vector = std::get_if<Vec3>(&value))
        return {*vector, 0};
    if (const auto* rotation = std::get_if<Quat>(&value))
        return componentsOf(*rotation);
    if (const auto* number = std::get_if<double>(&value))
        return {*number, 0, 0, 0};
    if (const auto* integer = std::get_if<std::int64_t>(&value))
        return {static_cast<double>(*integer), 0, 0, 0};
    return {value == Value(true) ? 1 : 0, 0, 0, 0};
}

Value withComponents(const Value& like, const Vec4& components) {
    if (std::holds_alternative<Vec3>(like))
        return Vec3(components);
    if (std::holds_alternative<Quat>(like))
        return quatFromComponents(normalize(components));
    if (std::holds_alternative<std::int64_t>(like))
        return static_cast<std::int64_t>(std::llround(components.x));
    if (std::holds_alternative<bool>(like))
        return components.x >= 0.5;
    return components.x;
}

void hashValue(Hasher& hasher, const Value& value) {
    hasher.add(value.index());
    std::visit(
        [&]<class T>(const T& held) {
            if constexpr (std::is_same_v<T, std::string>)
                hasher.addText(held);
            else if constexpr (std::is_trivially_copyable_v<T>)
                hasher.add(held);
            else
                hasher.add(held.digest());
        },
        value);
}

} // namespace orrery
