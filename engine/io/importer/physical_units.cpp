#include "engine/io/importer/physical_units.h"
#include "engine/scene/joint_kinds.h"
#include <algorithm>
#include <array>

namespace orrery {
namespace {

/// How often a length is a factor of the attribute's unit.
int lengthsIn(const AttributeInfo& attribute) {
    using Power = std::pair<std::string_view, int>;
    constexpr std::array<Power, 8> powers{
        {{"m", 1}, {"m/s", 1}, {"N·m", 1}, {"N·m/°", 1}, {"N·m·s/°", 1}, {"kg·m²", 2}, {"N/m", -1}, {"N·s/m", -1}}};
    const auto* found = std::ranges::find(powers, attribute.unit, &Power::first);
    return found == powers.end() ? 0 : found->second;
}

bool isPhysical(const AttributeInfo& attribute) {
    return std::ranges::any_of(std::array{"shape.", "body.", "collider.", "joint."},
                               [&](const char* subject) { return attribute.name.starts_with(subject); });
}

/// A default that counts is a number of the file's too.
bool isStated(const Node& node, const AttributeInfo& attribute) {
    return node.attributes.isSet(attribute) || (attribute.owners.contains(node.owner()) && attribute.appliesTo &&
                                                attribute.appliesTo(node) && attribute.inherited.empty());
}

Value multiplied(const Value& value, double factor) {
    const Numbers* list = std::get_if<Numbers>(&value);
    if (!list)
        return withComponents(value, componentsOf(value) * factor);
    std::vector<double> numbers(list->begin(), list->end());
    for (double& number : numbers)
        number *= factor;
    return Numbers(std::move(numbers));
}

void scaleGearing(Node& follower, const Node& leader, double factor) {
    const auto unitOf = [&](const Node& joint) { return isSlidingJoint(joint) ? factor : 1; };
    follower.set(attr::jointFollowRatio, follower.get(attr::jointFollowRatio) * (unitOf(follower) / unitOf(leader)));
    follower.set(attr::jointFollowOffset, follower.get(attr::jointFollowOffset) * unitOf(follower));
}

} // namespace

void scalePhysics(SceneBuilder& builder, NodeId id, double factor) {
    Node& node = builder.edit(id);
    for (const AttributeInfo* attribute : attributeTable()) {
        const int power = isPhysical(*attribute) ? lengthsIn(*attribute) : 0;
        if (power != 0 && isStated(node, *attribute))
            node.set(*attribute, multiplied(node.attributes.value(*attribute),
                                            power < 0 ? 1 / factor : power == 1 ? factor : factor * factor));
    }
    if (const Node* leader = builder.find(node.get(attr::jointFollows)))
        scaleGearing(node, *leader, factor);
}

} // namespace orrery
