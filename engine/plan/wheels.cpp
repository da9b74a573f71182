#include "engine/plan/planner.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/joint.h"

/// The part of a Planner that makes the wheels of one body work together.
namespace orrery {
namespace {

void aimAtOnePoint(WorldDef& def, std::span<const std::size_t> wheels) {
    const auto frameOf = [&](std::size_t wheel) {
        return def.place(def.joints[wheel].transform, def.timeOf(def.joints[wheel].life.first)).pose;
    };
    Vec3 sum(0);
    double unsteered = 0;
    for (const std::size_t wheel : wheels) {
        if (def.joints[wheel].controls.vehicle.value().steerShare == 0) {
            sum += frameOf(wheel).position;
            ++unsteered;
        }
    }
    for (const std::size_t wheel : unsteered > 0 ? wheels : wheels.first(0))
        if (const Vec3 middle = frameOf(wheel).inverse().apply(sum / unsteered);
            std::abs(middle.x) > 0.1 * std::abs(middle.z))
            def.joints[wheel].controls.vehicle.value().outwards = middle.z / middle.x;
}

} // namespace

/// The wheels of one body that start together carry equal shares of it.
void Planner::fitWheels(std::size_t world) {
    WorldDef& def = defs_[world];
    const WorldPlan& planned = plan_.worlds[world];
    std::map<std::pair<std::size_t, std::int64_t>, std::vector<std::size_t>> sets;
    for (std::size_t joint = 0; joint < def.joints.size(); ++joint)
        if (occurrences_[planned.joints[joint]].node->get(attr::jointType) == JointType::Wheel)
            sets[{def.joints[joint].b, def.joints[joint].life.first}].push_back(joint);

    for (const auto& [key, wheels] : sets) {
        for (const std::size_t wheel : wheels)
            def.joints[wheel].sprungShare = 1 / static_cast<double>(wheels.size());
        const Node* chassis = key.first == noIndex ? nullptr : occurrences_[planned.bodies[key.first]].node;
        if (!chassis || !chassis->get(attr::bodyVehicle))
            continue;
        for (const std::size_t wheel : wheels) {
            const Node& node = *occurrences_[planned.joints[wheel]].node;
            def.joints[wheel].controls.vehicle = {.throttle = keyed(*chassis, attr::vehicleThrottle),
                                                  .steer = keyed(*chassis, attr::vehicleSteer),
                                                  .brake = keyed(*chassis, attr::vehicleBrake),
                                                  .isThrottled = node.get(attr::jointThrottled),
                                                  .steerShare = node.get(attr::jointSteerShare),
                                                  .brakeTorque = node.get(attr::jointBrakeTorque)};
        }
        aimAtOnePoint(def, wheels);
    }
}

} // namespace orrery
