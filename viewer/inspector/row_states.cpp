#include "viewer/inspector/row_states.h"

#include "engine/authoring/joints/joint_start.h"
#include "engine/authoring/physics/physics_edits.h"
#include "engine/authoring/spaces.h"
#include "engine/authoring/values.h"
#include "engine/core/text.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/character_mass.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"
#include "viewer/workspace.h"

namespace orrery {
namespace {

bool isMotion(const AttributeInfo& attribute) {
    return &attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::bodyVelocity ||
           &attribute == &attr::bodyAngularVelocity;
}

/// Whether physics takes the attribute over, so that its field only says how the body starts.
bool isStart(const AttributeInfo& attribute, const Node& node, double time) {
    if (&attribute == &attr::bodyVelocity)
        return node.isSimulated() && !node.isEver(BodyType::Character);
    if (&attribute != &attr::position && valueAt(node, attr::bodyType, time) == BodyType::Character)
        return false;
    return isMotion(attribute) && simulatedSince(node, time).has_value();
}

/// Of the value in the field, whatever a script makes of it later.
Source sourceOf(const AttributeInfo& attribute, const Node& node, double time) {
    if (isStart(attribute, node, time))
        return Source::Simulated;
    if (node.track(attribute))
        return Source::Keyed;
    return node.attributes.isSet(attribute) ? Source::Authored : Source::Default;
}

/// A world that is being simulated again has no state for a moment, which must not make a body's rows jump.
std::string simulationNote(Workspace& workspace, const Reading& reading, const Node& node) {
    const AttributeInfo& attribute = *reading.attribute;
    if (&attribute == &attr::jointAngle || &attribute == &attr::jointTravel) // The joint's readout has them.
        return {};
    const bool isAltered = reading.source == Source::Simulated;
    if (isMotion(attribute) && (isAltered || node.isSimulated())) {
        const auto* turn = std::get_if<Quat>(&reading.value);
        return "now  " + formatVector(turn ? eulerFromQuat(*turn) : std::get<Vec3>(reading.value), 2);
    }
    if (isAltered)
        return "now  " + attribute.formatWithUnit(reading.value) + ", by a script";

    const bool tellsFooting = &attribute == &attr::bodyType && node.isEver(BodyType::Character);
    const bool tellsMass = &attribute == &attr::bodyMass && node.isSimulated() && node.get(attr::bodyDensity) > 0;
    if (&attribute == &attr::bodyMass && !tellsMass && node.isEver(BodyType::Character) &&
        !node.attributes.isSet(attribute))
        return formatNumber(characterMassOf(node), 0) + " kg as a character";
    if (!tellsFooting && !tellsMass)
        return {};
    const auto moment = workspace.moment();
    const std::size_t body = workspace.occurrences().find(workspace.selection().current());
    if (tellsMass) {
        const auto mass = massOf(*moment, body);
        return (mass ? formatNumber(*mass, *mass < 1 ? 6 : 2) + " kg " : "") + "from its density";
    }
    const BodyState* state = moment->stateOf(body);
    if (!state || valueAs<BodyType>(reading.value) != BodyType::Character)
        return "now  not walking";
    return state->grounded ? "now  on the ground" : "now  in the air";
}

} // namespace

RowState nodeRowState(Workspace& workspace, const Reading& reading, std::span<const Node* const> nodes) {
    const AttributeInfo& attribute = *reading.attribute;
    const double time = workspace.playhead().time();
    const Node& current = *nodes.front();
    RowState state{.simulated = simulationNote(workspace, reading, current)};
    for (const Node* node : nodes) {
        if (!attribute.owners.contains(node->owner()))
            continue;
        state.values.push_back(editableValue(*node, attribute, time));
        if (state.source == Source::Default) // The dot resets them all, so any of them calls for it.
            state.source = sourceOf(attribute, *node, time);
    }
    if (const Track* track = current.track(attribute))
        state.keys = track->keyAt(time) ? RowState::Keys::AtPlayhead : RowState::Keys::Elsewhere;
    else if (attribute.animatable && !isCoordinate(attribute) && !isStart(attribute, current, time))
        state.keys = RowState::Keys::None;
    return state;
}

RowState recordedRowState(Workspace& workspace, const Reading& reading, std::span<const Node* const> nodes) {
    RowState state{{reading.value}};
    for (const Node* other : nodes.subspan(1))
        if (reading.attribute->owners.contains(other->owner()))
            state.values.push_back(valueAt(*other, *reading.attribute, workspace.playhead().time()));
    return state;
}

RowState materialRowState(const AttributeInfo& attribute, std::span<const Material* const> materials) {
    RowState state;
    for (const Material* material : materials) {
        state.values.push_back(material->attributes.value(attribute));
        if (material->attributes.isSet(attribute))
            state.source = Source::Authored;
    }
    return state;
}

} // namespace orrery
