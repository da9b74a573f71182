#include "engine/playback/joint_reading.h"

#include "engine/plan/joint_rules.h"

namespace orrery {
namespace {

std::vector<Freedom> possibleFreedomsOf(JointType type) {
    switch (type) {
    case JointType::Fixed: break;
    case JointType::Point: return {{"twist", AboutZ}, {"swing", AboutX}};
    case JointType::Cone: return {{"swing", AboutX}, {"twist", AboutZ}};
    case JointType::Hinge: return {{"angle", AboutZ}};
    case JointType::Slider:
    case JointType::Spring: return {{"travel", AlongZ}};
    case JointType::Distance: return {{"length", AlongZ}};
    case JointType::Wheel: return {{"angle", AboutZ}, {"steer", AboutY}, {"suspension", AlongY}};
    case JointType::Custom:
        return {{"along_x", AlongX}, {"along_y", AlongY}, {"along_z", AlongZ},
                {"about_x", AboutX}, {"about_y", AboutY}, {"about_z", AboutZ}};
    }
    return {};
}

} // namespace

double Freedom::coordinateIn(const JointState& state) const {
    return state.coordinates[axis] / unitOf(axis);
}

double Freedom::speedIn(const JointState& state) const {
    return state.speeds[axis] / unitOf(axis);
}

std::vector<Freedom> freedomsOf(JointType type, const JointRules& rules) {
    std::vector<Freedom> freedoms = possibleFreedomsOf(type);
    if (type != JointType::Distance) // A rod has a length too.
        std::erase_if(freedoms, [&](const Freedom& freedom) { return rules.axes[freedom.axis].isLocked(); });
    if (type == JointType::Custom)
        std::ranges::stable_partition(freedoms, [&](const Freedom& freedom) { return freedom.axis == rules.main; });
    return freedoms;
}

std::vector<Freedom> freedomsOf(const Node& joint) {
    return freedomsOf(joint.get(attr::jointType), rulesOf(joint));
}

std::optional<double> JointReading::coordinate(std::size_t freedom) const {
    if (!state.holds || freedom >= freedoms.size())
        return std::nullopt;
    return freedoms[freedom].coordinateIn(state);
}

std::optional<double> JointReading::speed(std::size_t freedom) const {
    if (!state.holds || freedom >= freedoms.size())
        return std::nullopt;
    return freedoms[freedom].speedIn(state);
}

double JointReading::effort(std::size_t freedom) const {
    return freedom < freedoms.size() ? freedoms[freedom].effortIn(state) : 0;
}

std::optional<JointReading> jointReadingOf(const Moment& moment, std::size_t occurrence) {
    if (occurrence == noIndex || !moment.tableau.time || moment.tableau.nodeAt(occurrence).type != NodeType::Joint)
        return std::nullopt;
    JointReading reading{freedomsOf(moment.tableau.nodeAt(occurrence)),
                         moment.jointStateOf(occurrence).value_or(JointState())};
    if (const auto place = moment.playback->findJoint(occurrence)) {
        const Quat root = moment.tableau.placementOf(moment.playback->worlds[place->first].root).pose.rotation;
        reading.state.force = root * Vec3(reading.state.force);
        reading.state.torque = root * Vec3(reading.state.torque);
    }
    return reading;
}

} // namespace orrery
