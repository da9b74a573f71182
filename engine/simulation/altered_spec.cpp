#include "engine/simulation/altered_spec.h"

namespace orrery {
namespace {

/// Returns whether the backend has to be told.
bool updateProperties(BodyProperties& properties, const Node& node, const AttributeInfo& attribute) {
    if (&attribute == &attr::colliderLayer)
        properties.layer = static_cast<int>(node.get(attr::colliderLayer));
    else if (&attribute == &attr::colliderTrigger)
        properties.trigger = node.get(attr::colliderTrigger);
    else if (&attribute == &attr::bodyMass)
        properties.mass = node.get(attr::bodyMass);
    else if (&attribute == &attr::bodyDamping)
        properties.damping = node.get(attr::bodyDamping);
    else if (&attribute == &attr::bodyAngularDamping)
        properties.angularDamping = node.get(attr::bodyAngularDamping);
    else
        return false;
    return true;
}

} // namespace

const Node& AlteredSpec::nodeOf(std::size_t member) const {
    const auto found = nodes_.find(member);
    return found == nodes_.end() ? spec_.scripting->nodeOf(member) : found->second;
}

bool AlteredSpec::apply(const command::Alter& change) {
    const Scripting& scripting = *spec_.scripting;
    const Member& member = scripting.members[change.member];
    const AttributeInfo& attribute = *change.attribute;
    Node& node = nodes_.try_emplace(change.member, scripting.nodeOf(change.member)).first->second;
    alter(node, attribute, change.value);
    if (member.link != noIndex)
        spec_.links[member.link].node = &node;

    if (attribute.name == attr::gravity.name) {
        spec_.gravity = std::get<Vec3>(change.value);
        spec_.gravityTrack = nullptr;
    } else if (&attribute == &attr::bodyType) {
        spec_.bodies[member.body].properties.type = node.get(attr::bodyType);
    } else if (&attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::despawn) {
        alterSubtree(change.member, &attribute == &attr::despawn ? node.get(attr::despawn) : infinity);
    }
    return member.body != noIndex && updateProperties(spec_.bodies[member.body].properties, node, attribute);
}

/// Ends the bodies and joints at or below a member at a time or, for none, lets its static bodies move.
void AlteredSpec::alterSubtree(std::size_t top, double despawn) {
    const Scripting& scripting = *spec_.scripting;
    const auto end = [&](Lifespan& life) { life.end = std::min(life.end, spec_.firstStepFrom(despawn)); };
    for (std::size_t index = top; index < scripting.members.size() && scripting.isAtOrBelow(index, top); ++index) {
        const Member& member = scripting.members[index];
        if (despawn != infinity) {
            for (JointSpec& joint : spec_.joints)
                if (joint.link == member.link ||
                    (member.body != noIndex && (joint.a == member.body || joint.b == member.body)))
                    end(joint.life);
        }
        if (member.body == noIndex)
            continue;
        BodySpec& body = spec_.bodies[member.body];
        if (despawn != infinity)
            end(body.life);
        else if (body.properties.type == BodyType::Static)
            body.properties.type = BodyType::Kinematic;
    }
}

} // namespace orrery
