#include "engine/playback/simulated_value.h"

#include "engine/playback/joint_reading.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/joint_kinds.h"

namespace orrery {

std::optional<Value> simulatedValue(const Moment& moment, std::size_t occurrence, const AttributeInfo& attribute) {
    if (const Node& node = moment.tableau.nodeAt(occurrence);
        &attribute == &axisAttributesOf(node).start && isAxialJoint(node)) {
        const auto joint = jointReadingOf(moment, occurrence);
        return joint ? joint->coordinate() : std::nullopt;
    }
    const BodyState* state = moment.stateOf(occurrence);
    if (!state)
        return std::nullopt;
    if (&attribute == &attr::bodyVelocity)
        return state->velocity;
    if (&attribute == &attr::bodyAngularVelocity)
        return degrees(state->angularVelocity);
    if (&attribute == &attr::position)
        return moment.tableau.localTransform(occurrence).position;
    if (&attribute == &attr::rotation)
        return eulerFromQuat(moment.tableau.localTransform(occurrence).rotation);
    return std::nullopt;
}

} // namespace orrery
