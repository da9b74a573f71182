#include "engine/analysis/plots/attribute_numbers.h"

#include "engine/analysis/measurements.h"
#include "engine/playback/simulated_value.h"
#include "engine/scene/attributes/body.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

/// From the collider, while the node leaves it to that. Nothing otherwise.
std::optional<Value> derivedValue(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute) {
    const Collider* collider = moment.colliderOf(occurrence);
    const Node& node = moment.tableau.nodeAt(occurrence);
    if (!collider || !node.isSimulated())
        return std::nullopt;
    const double mass = node.get(attr::bodyDensity) > 0 ? moment.playback->bodyDefOf(occurrence)->massWith(*collider)
                                                        : node.get(attr::bodyMass);
    if (&attribute == &attr::bodyMass && node.get(attr::bodyDensity) > 0)
        return mass;
    if (&attribute != &attr::bodyInertia || node.attributes.isSet(attribute))
        return std::nullopt;
    const Mat3 tensor = collider->mass.inertia * mass;
    return Numbers(std::vector{tensor[0].x, tensor[1].y, tensor[2].z, tensor[0].y, tensor[0].z, tensor[1].z});
}

Value shownValue(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute, bool isOfMaterial) {
    const Scene& scene = moment.playback->scene();
    if (occurrence == noIndex)
        return scene.settings().attributes.value(attribute);
    const Node& node = moment.tableau.nodeAt(occurrence);
    if (isOfMaterial)
        return scene.materialOf(node).attributes.value(attribute);
    if (auto simulated = simulatedValue(moment, occurrence, attribute))
        return *std::move(simulated);
    return derivedValue(moment, occurrence, attribute).value_or(valueAt(node, attribute, moment.tableau.time));
}

} // namespace

std::vector<std::string> numberNamesOf(const AttributeInfo& attribute) {
    if (&attribute == &attr::bodyInertia)
        return {"xx", "yy", "zz", "xy", "xz", "yz"};
    if (attribute.type == ValueType::Integer || attribute.type == ValueType::Number)
        return {""};
    if (attribute.type == ValueType::Color)
        return {"red", "green", "blue"};
    if (attribute.type != ValueType::Vector && attribute.type != ValueType::Rotation)
        return {};
    std::vector<std::string> names{"x", "y", "z"};
    names.resize(attribute.columns == 2 ? 2 : 3);
    return names;
}

std::vector<double> numbersAt(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute,
                              bool isOfMaterial) {
    std::vector<double> numbers;
    const Value value = shownValue(moment, occurrence, attribute, isOfMaterial);
    const bool exists = occurrence == noIndex || moment.tableau.appearances[occurrence].exists;
    if (const auto* list = std::get_if<Numbers>(&value); list && exists) {
        numbers.assign(list->begin(), list->end());
    } else if (exists && !attribute.isUnset(value)) {
        const auto* turn = std::get_if<Quat>(&value);
        const Vec3 parts = turn ? eulerFromQuat(*turn) : Vec3(componentsOf(value));
        numbers = {parts.x, parts.y, parts.z};
    }
    numbers.resize(numberNamesOf(attribute).size(), noValue);
    return numbers;
}

} // namespace orrery
