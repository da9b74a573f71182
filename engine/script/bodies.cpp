#include "engine/scene/attributes/body.h"
#include "engine/script/host.h"
#include "engine/script/libraries.h"
#include "engine/script/values.h"
#include "engine/script/views.h"

namespace orrery::lua {
namespace {

struct RigidBodyView : GameObject {};
struct ColliderView : GameObject {};
struct CharacterView : GameObject {};

} // namespace

template <>
inline constexpr const char* typeName<RigidBodyView> = "RigidBody";
template <>
inline constexpr const char* typeName<ColliderView> = "Collider";
template <>
inline constexpr const char* typeName<CharacterView> = "Character";

namespace {

/// Defines a view of an object's body.
template <class View>
class ViewBinder {
public:
    ViewBinder(Call& call, Host& host, const std::string& help, bool (*fits)(BodyType)) : vm_(call.vm()), host_(host) {
        defineView<View>(call, host, help, [&host, fits](Handle object) { return fits(host.typeOf(object)); });
    }

    void method(Entry entry, std::function<int(Call&, Handle)> body) const {
        entry.name = fmt::format("{}:{}", typeName<View>, entry.name);
        vm_.define(std::move(entry), [&host = host_, body = std::move(body)](Call& call) {
            const Handle object = alive(call, host, call.boxed<View>(1).handle);
            if (host.typeOf(object) == BodyType::None)
                call.raise("{} has no body any more", host.pathOf(object));
            return body(call, object);
        });
    }

    /// Of a part of the body's state.
    template <class Read>
    void reader(Entry entry, Read read) const {
        method(std::move(entry), [&host = host_, read](Call& call, Handle object) {
            return call.give(std::invoke(read, host.stateOf(object)));
        });
    }

    /// The plan makes what these methods read readable, so the script need not name the attribute.
    void getter(Entry entry, const AttributeInfo& attribute) const {
        method(std::move(entry), [&host = host_, &attribute](Call& call, Handle object) {
            pushValue(call, attribute, call.must(host.get(object, attribute)));
            return 1;
        });
    }

    void setter(Entry entry, const AttributeInfo& attribute) const {
        method(std::move(entry), [&host = host_, &attribute](Call& call, Handle object) {
            luaL_argcheck(call.state(), call.has(2), 2, "value expected");
            if (!attribute.owners.contains(host.factsOf(object).type))
                call.raise("{} does not apply to {}", attribute.name, host.pathOf(object));
            call.charge(commandCost);
            call.must(host.set(object, attribute, valueAt(call, 2, attribute)));
            return 0;
        });
    }

private:
    Vm& vm_;
    Host& host_;
};

/// What turns the vector of a mode into an impulse.
double impulseFactor(Call& call, int index, double mass, double stepSeconds) {
    const std::array<std::pair<std::string_view, double>, 4> modes{
        {{"Force", stepSeconds}, {"Impulse", 1}, {"VelocityChange", mass}, {"Acceleration", mass * stepSeconds}}};
    if (!call.has(index))
        return modes[0].second;
    const bool isText = lua_type(call.state(), index) == LUA_TSTRING;
    for (const auto& [name, factor] : modes)
        if (isText && call.text(index) == name)
            return factor;
    call.raise(R"(unknown force mode {1}{0}{1}; use "Force", "Impulse", "VelocityChange" or "Acceleration")",
               textOf(call, index), isText ? "\"" : "");
}

void openForces(const ViewBinder<RigidBodyView>& body, Host& host) {
    const auto impulseAt = [&host](Call& call, Handle object, int mode) {
        call.charge(commandCost);
        return call.vector(2) * impulseFactor(call, mode, host.massOf(object), host.stepSeconds());
    };
    body.method(
        {"AddForce", "(force: Vector3, mode?: ForceModeName)", "At its centre of mass. A force lasts one step."},
        [&host, impulseAt](Call& call, Handle object) {
            call.must(host.applyImpulse(object, impulseAt(call, object, 3), Vec3(0)));
            return 0;
        });
    body.method({"AddForceAtPosition", "(force: Vector3, position: Vector3, mode?: ForceModeName)",
                 "At a point, so that it turns the body too."},
                [&host, impulseAt](Call& call, Handle object) {
                    const Vec3 impulse = impulseAt(call, object, 4);
                    const Vec3 arm = call.vector(3) - host.centreOfMassOf(object);
                    call.must(host.applyImpulse(object, impulse, cross(arm, impulse)));
                    return 0;
                });
    body.method({"AddTorque", "(torque: Vector3, mode?: ForceModeName)",
                 "In N·m for one step, or as an angular impulse. The other two modes are in °/s and °/s²."},
                [&host](Call& call, Handle object) {
                    call.charge(commandCost);
                    // With a mass of -1, the sign tells the modes that ignore inertia.
                    const double factor = impulseFactor(call, 3, -1, host.stepSeconds());
                    const Vec3 change = call.vector(2) * std::abs(factor);
                    if (factor > 0)
                        call.must(host.applyImpulse(object, Vec3(0), change));
                    else
                        call.must(host.set(object, attr::bodyAngularVelocity,
                                           call.must(attr::bodyAngularVelocity.validate(
                                               degrees(host.stateOf(object).angularVelocity) + change))));
                    return 0;
                });
}

void openRigidBody(Call& library, Host& host) {
    const ViewBinder<RigidBodyView> body(
        library, host, "Nil for a character, and for a node without a body.",
        [](BodyType type) { return type != BodyType::None && type != BodyType::Character; });
    openForces(body, host);
    body.reader({"GetVelocity", "(): Vector3", "Of its centre of mass."}, &BodyState::velocity);
    body.setter({"SetVelocity", "(velocity: Vector3)", "Of a dynamic body."}, attr::bodyVelocity);
    body.reader({"GetAngularVelocity", "(): Vector3", "In degrees per second."},
                [](const BodyState& state) { return degrees(state.angularVelocity); });
    body.setter({"SetAngularVelocity", "(spin: Vector3)", "In degrees per second."}, attr::bodyAngularVelocity);
    body.reader({"IsSleeping", "(): boolean", "Whether it has come to rest."}, &BodyState::sleeping);
    body.reader({"GetContactForce", "(): number", "The newtons on it from all contacts in the last step."},
                [](const BodyState& state) { return static_cast<double>(state.contactForce); });
    body.method({"GetMass", "(): number", "From its density if it has one. Zero if it is never dynamic."},
                [&host](Call& call, Handle object) { return call.give(host.massOf(object)); });
    body.setter({"SetMass", "(mass: number)", "A density still takes its place."}, attr::bodyMass);
    body.method({"GetCenterOfMass", "(): Vector3", "In the frame that `GameObject:Position` uses."},
                [&host](Call& call, Handle object) { return call.give(host.centreOfMassOf(object)); });
    body.method({"IsKinematic", "(): boolean", "True unless it is dynamic now."},
                [&host](Call& call, Handle object) { return call.give(host.typeOf(object) != BodyType::Dynamic); });
    body.method({"SetKinematic", "(kinematic: boolean)", "Holds a dynamic body where it is, or lets it go again."},
                [&host](Call& call, Handle object) {
                    call.charge(commandCost);
                    call.must(host.set(object, attr::bodyType,
                                       toValue(call.flag(2) ? BodyType::Kinematic : BodyType::Dynamic)));
                    return 0;
                });
}

void openCollider(Call& library, Host& host) {
    const ViewBinder<ColliderView> collider(library, host, "Nil unless it is a body or terrain.",
                                            [](BodyType type) { return type != BodyType::None; });
    collider.getter({"GetLayer", "(): integer", "From 0 to 31."}, attr::colliderLayer);
    collider.setter({"SetLayer", "(layer: integer)", "From 0 to 31."}, attr::colliderLayer);
    collider.getter({"IsTrigger", "(): boolean", "Whether bodies and queries pass through it."}, attr::colliderTrigger);
    collider.setter({"SetTrigger", "(trigger: boolean)", "A trigger is invisible to every query."},
                    attr::colliderTrigger);
    collider.getter({"GetFriction", "(): number|nil", "Nil while the material's applies."}, attr::colliderFriction);
    collider.setter({"SetFriction", "(friction: number)", "In place of the material's."}, attr::colliderFriction);
    collider.getter({"GetRestitution", "(): number|nil", "Nil while the material's applies."},
                    attr::colliderRestitution);
    collider.setter({"SetRestitution", "(restitution: number)", "In place of the material's."},
                    attr::colliderRestitution);
    collider.getter({"GetRollingFriction", "(): number", "The force against rolling, as a share of the load."},
                    attr::colliderRollingFriction);
    collider.setter({"SetRollingFriction", "(friction: number)", "The larger of a pair's counts."},
                    attr::colliderRollingFriction);
}

void openCharacter(Call& library, Host& host) {
    const ViewBinder<CharacterView> character(library, host, "Nil unless its `body.type` is `character`.",
                                              [](BodyType type) { return type == BodyType::Character; });
    character.setter({"Move", "(velocity: Vector3)",
                      "It walks at this until told otherwise, and jumps with the upward part whenever it is grounded."},
                     attr::bodyVelocity);
    character.setter({"Turn", "(spin: Vector3)", "It turns at this, in degrees per second, until told otherwise."},
                     attr::bodyAngularVelocity);
    character.reader({"GetVelocity", "(): Vector3", "What it achieved in the last step."}, &BodyState::velocity);
    character.reader({"IsGrounded", "(): boolean", "Whether it stands on ground that is not too steep."},
                     &BodyState::grounded);
}

} // namespace

void openBodies(Call& call, Host& host) {
    openRigidBody(call, host);
    openCollider(call, host);
    openCharacter(call, host);
}

} // namespace orrery::lua
