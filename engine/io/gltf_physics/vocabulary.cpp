#include "engine/io/gltf_physics/vocabulary.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/joint.h"

#include <algorithm>

namespace orrery::gltf_physics {

bool canBeExtra(const AttributeInfo& attribute) {
    constexpr auto groups = std::to_array<std::string_view>(
        {"body.", "character.", "collider.", "joint.", "push.", "terrain.", "trigger.", "vehicle."});
    constexpr auto sections = std::to_array<std::string_view>({"Layers", "Physics", "Time", "Transform"});
    constexpr auto names =
        std::to_array<std::string_view>({"despawn", "script.parameters", "script.source", "spawn", "visible"});
    if (&attribute == &attr::jointA || &attribute == &attr::jointB)
        return false;
    return std::ranges::any_of(groups, [&](std::string_view group) { return attribute.name.starts_with(group); }) ||
           std::ranges::count(sections, attribute.section) > 0 || std::ranges::count(names, attribute.name) > 0;
}

double tidied(double number, int digits) {
    return parseNumber(fmt::format("{:.{}g}", number, digits)).value_or(number) + 0.0;
}

Vec3 tidied(const Vec3& vector, int digits) {
    const double noise = largest(abs(vector)) * std::pow(10.0, 1 - digits);
    Vec3 result(0);
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(vector[axis]) > noise)
            result[axis] = tidied(vector[axis], digits);
    return result;
}

} // namespace orrery::gltf_physics
