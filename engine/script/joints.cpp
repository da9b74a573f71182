#include "engine/script/views.h"

#include <algorithm>

namespace orrery::lua {
namespace {

struct JointView : GameObject {};

} // namespace

template <>
inline constexpr const char* typeName<JointView> = "Joint";

namespace {

void defineJointMethod(Vm& vm, Host& host, Entry entry, Method method) {
    entry.name.insert(0, "Joint:");
    vm.define(std::move(entry), [&host, method = std::move(method)](Call& call) {
        return method(call, alive(call, host, call.boxed<JointView>(1).handle));
    });
}

/// The number of the freedom that an optional argument names.
std::size_t freedomAt(Call& call, int index, const JointReading& joint) {
    if (!call.has(index))
        return 0;
    const auto found = std::ranges::find(joint.freedoms, call.text(index), &Freedom::name);
    if (found != joint.freedoms.end())
        return static_cast<std::size_t>(found - joint.freedoms.begin());
    if (joint.freedoms.empty())
        call.raise("this joint has no axis \"{}\", nor any other", call.text(index));
    std::vector<std::string_view> names;
    std::ranges::transform(joint.freedoms, std::back_inserter(names), &Freedom::name);
    call.raise("this joint has no axis \"{}\"; it has {}", call.text(index), fmt::join(names, ", "));
}

int giveOrNil(Call& call, std::optional<double> number) {
    return number ? call.give(*number) : call.give(nullptr);
}

void openJointReadings(Vm& vm, Host& host) {
    const auto define = [&](Entry entry, int (*give)(Call&, const JointReading&)) {
        defineJointMethod(vm, host, std::move(entry),
                          [&host, give](Call& call, Handle object) { return give(call, host.jointOf(object)); });
    };
    define({"IsHolding", "(): boolean", "False before it starts, after it breaks, and if it joins nothing."},
           [](Call& call, const JointReading& joint) { return call.give(joint.state.holds); });
    define({"GetCoordinate", "(axis?: string): number|nil",
            "In degrees or metres, on its first axis or the one named. Nil unless it holds and can move."},
           [](Call& call, const JointReading& joint) {
               return giveOrNil(call, joint.coordinate(freedomAt(call, 2, joint)));
           });
    define(
        {"GetSpeed", "(axis?: string): number|nil", "Likewise, in degrees or metres per second."},
        [](Call& call, const JointReading& joint) { return giveOrNil(call, joint.speed(freedomAt(call, 2, joint))); });
    define({"GetEffort", "(axis?: string): number",
            "The N·m or N with which it drove `joint.a` on that axis in the last step."},
           [](Call& call, const JointReading& joint) { return call.give(joint.effort(freedomAt(call, 2, joint))); });
    define({"GetForce", "(): Vector3", "All that it exerted on `joint.a` in the last step."},
           [](Call& call, const JointReading& joint) { return call.give(Vec3(joint.state.force)); });
    define({"GetTorque", "(): Vector3", "Likewise, about its anchor."},
           [](Call& call, const JointReading& joint) { return call.give(Vec3(joint.state.torque)); });
    define({"GetError", "(): number|nil", "The metres by which it has come apart. Nil unless it holds."},
           [](Call& call, const JointReading& joint) { return giveOrNil(call, joint.error()); });
}

/// Raises an error unless the joint has one axis that can be driven.
const attr::AxisAttributes& drivenAxisOf(Call& call, Host& host, Handle object) {
    const Value type = call.must(host.get(object, attr::jointType));
    if (type == toValue(JointType::Slider))
        return attr::ofSlide;
    if (type == toValue(JointType::Custom))
        call.raise("{} is a custom joint; set its joint.target_angles or joint.target_offsets", host.pathOf(object));
    if (type != toValue(JointType::Hinge) && type != toValue(JointType::Wheel))
        call.raise("{} is a {} joint, and only a hinge, a wheel or a slider can be driven", host.pathOf(object),
                   attr::jointType.choices[static_cast<std::size_t>(valueAs<JointType>(type))]);
    return attr::ofTurn;
}

void openJointDrive(Vm& vm, Host& host) {
    defineJointMethod(vm, host,
                      {"SetTarget", "(target: number)",
                       "In degrees or metres. It switches the servo on, and takes any added effort off."},
                      [&host](Call& call, Handle object) {
                          const attr::AxisAttributes& axis = drivenAxisOf(call, host, object);
                          const Value target = call.must(axis.target.validate(call.number(2)));
                          if (call.must(host.get(object, attr::jointFollows)) != attr::jointFollows.fallback)
                              call.raise("{} follows another joint; set the target of that one", host.pathOf(object));
                          call.charge(commandCost);
                          call.must(host.set(object, axis.target, target));
                          call.must(host.set(object, axis.effort, 0.0));
                          call.must(host.set(object, attr::jointServo, true));
                          return 0;
                      });
    defineJointMethod(vm, host,
                      {"SetEffort", "(effort: number)",
                       "In N·m or N, until told otherwise. It switches the servo and the motor off."},
                      [&host](Call& call, Handle object) {
                          const attr::AxisAttributes& axis = drivenAxisOf(call, host, object);
                          const Value effort = call.must(axis.effort.validate(call.number(2)));
                          call.charge(commandCost);
                          call.must(host.set(object, attr::jointMotor, false));
                          call.must(host.set(object, attr::jointServo, false));
                          call.must(host.set(object, axis.effort, effort));
                          return 0;
                      });
}

} // namespace

void openJoints(Call& call, Host& host) {
    defineView<JointView>(call, host, "Nil unless it is a joint.",
                          [&host](Handle object) { return host.factsOf(object).type == NodeType::Joint; });
    openJointReadings(call.vm(), host);
    openJointDrive(call.vm(), host);
}

} // namespace orrery::lua
