#include "engine/why/variants.h"

#include "engine/world/scripts/scripting.h"

#include <random>
#include <set>
#include <utility>

namespace orrery {
namespace {

/// It keeps the value that it has at that time. Keys that loop keep it from the start.
template <class T>
void hold(Keyed<T>& keyed, double time) {
    if (!keyed.curve)
        return;
    const KeyCurve& curve = *keyed.curve;
    std::vector<Key> keys;
    if (curve.rules.loop == Loop())
        std::ranges::copy_if(*curve.keys, std::back_inserter(keys), [&](const Key& key) { return key.time < time; });
    keys.push_back({.time = time, .value = evaluate(*curve.keys, curve.rules, time)});
    KeyRules rules = curve.rules;
    rules.loop = {};
    keyed.curve = std::make_shared<const KeyCurve>(KeyCurve{std::make_shared<const KeyList>(std::move(keys)), rules});
}

void hold(TransformDef& transform, double time) {
    hold(transform.position, time);
    hold(transform.rotation, time);
    hold(transform.scale, time);
}

void holdShape(WorldDef& def, BodyDef& body, double time) {
    const auto holdUpwards = [&](std::size_t index) {
        for (; index != noIndex; index = def.transforms[index].parent)
            hold(def.transforms[index], time);
    };
    holdUpwards(body.transform);
    for (SourceDef& source : body.sources) {
        holdUpwards(source.transform);
        if (!source.deformation)
            continue;
        for (const BoneDef& bone : source.deformation->bones)
            holdUpwards(bone.transform);
        for (MorphDef& morph : source.deformation->morphs)
            hold(morph.weight, time);
    }
}

/// Of the joint, or of all the wheels of its vehicle.
void forControls(WorldDef& def, std::size_t joint, const std::function<void(JointControls&)>& change) {
    const WorldJoint& own = def.joints[joint];
    for (WorldJoint& other : def.joints)
        if (&other == &own || (own.controls.vehicle && other.controls.vehicle && other.b == own.b))
            change(other.controls);
}

void holdControls(JointControls& controls, double time) {
    const auto all = [&](auto&... keyed) { (hold(keyed, time), ...); };
    all(controls.target, controls.speed, controls.effort, controls.steer, controls.targetOffsets, controls.targetAngles,
        controls.speeds, controls.spins);
    if (controls.vehicle)
        all(controls.vehicle->throttle, controls.vehicle->steer);
}

/// Its motors and servos keep it where it starts.
void stopControls(JointControls& controls) {
    controls.target = {infinity};
    controls.speed = controls.effort = controls.steer = {};
    controls.targetOffsets = controls.targetAngles = controls.speeds = controls.spins = {};
    if (controls.vehicle)
        controls.vehicle->throttle = controls.vehicle->steer = {};
}

/// The body, and the dynamic ones that joints lead to.
std::set<std::size_t> assemblyOf(const WorldDef& def, std::size_t body) {
    std::set<std::size_t> found{body};
    for (std::size_t count = 0; std::exchange(count, found.size()) != found.size();)
        for (const WorldJoint& joint : def.joints)
            for (const auto& [one, other] : {std::pair(joint.a, joint.b), std::pair(joint.b, joint.a)})
                if (other != noIndex && found.contains(one) && def.bodies[other].isEver(BodyType::Dynamic))
                    found.insert(other);
    return found;
}

void forMembers(WorldDef& def, const std::function<void(Member&)>& change) {
    if (!def.scripting)
        return;
    Scripting scripting = *def.scripting;
    std::ranges::for_each(scripting.members, change);
    def.scripting = std::make_shared<const Scripting>(std::move(scripting));
}

/// Of the body, its joints, and what scripts see of it.
void forLives(WorldDef& def, std::size_t body, const std::function<void(Lifespan&)>& change) {
    change(def.bodies[body].life);
    for (WorldJoint& joint : def.joints)
        if (joint.a == body || joint.b == body)
            change(joint.life);
    forMembers(def, [&](Member& member) {
        if (member.body == body)
            change(member.life);
    });
}

} // namespace

WorldDef withoutCause(WorldDef def, const Impetus& cause) {
    using enum Influence;
    const double justBefore = def.timeOf(std::max<std::int64_t>(cause.step - 1, 0));
    switch (cause.kind) {
    case StartingVelocity:
        for (const std::size_t body : assemblyOf(def, cause.body)) {
            def.bodies[body].motion.velocity = {};
            def.bodies[body].motion.spin = Vec3(0);
        }
        break;
    case Spawn: forLives(def, cause.body, [](Lifespan& life) { life.end = life.first; }); break;
    case Push: def.pushes.erase(def.pushes.begin() + static_cast<std::ptrdiff_t>(cause.source)); break;
    case Keys:
        if (cause.body == noIndex)
            forControls(def, cause.source, [&](JointControls& controls) { holdControls(controls, justBefore); });
        else if (cause.source == noIndex)
            holdShape(def, def.bodies[cause.body], justBefore);
        else
            hold(def.transforms[cause.source], justBefore);
        break;
    case TypeKey: hold(def.bodies[cause.body].type, justBefore); break;
    case Walk:
        if (Keyed<Vec3>& velocity = def.bodies[cause.body].motion.velocity; velocity.at(justBefore) == Vec3(0))
            hold(velocity, justBefore);
        else
            velocity = {};
        break;
    case Gravity:
        for (const std::size_t body : assemblyOf(def, cause.body))
            def.bodies[body].properties.gravityFactor = 0;
        if (def.bodies[cause.body].isEver(BodyType::Character))
            def.gravity = {};
        break;
    case Wind: def.bodies[cause.source].field.wind = {}; break;
    case FieldGravity: def.bodies[cause.source].field.gravity.reset(); break;
    case Motor: forControls(def, cause.source, stopControls); break;
    case Spring:
        for (JointAxis& axis : def.joints[cause.source].rules.axes)
            axis.spring.stiffness = 0;
        break;
    case Overlap:
        def.bodies[cause.body].properties.ignored.push_back(-1);
        def.bodies[cause.source].properties.groups.push_back(-1);
        break;
    case Removal:
        forLives(def, cause.source, [&](Lifespan& life) { life.end = life.end == cause.step ? neverStep : life.end; });
        break;
    case Break: {
        WorldJoint& joint = def.joints[cause.source];
        joint.breakForce = joint.breakTorque = infinity;
        for (const std::size_t body : {joint.a, joint.b})
            if (body != noIndex && def.bodies[body].life.end == cause.step)
                def.bodies[body].life.end = neverStep;
        joint.life.end =
            std::min(def.bodies[joint.a].life.end, joint.b == noIndex ? neverStep : def.bodies[joint.b].life.end);
        break;
    }
    case ScriptForce:
    case ScriptVelocity:
    case ScriptTeleport:
    case ScriptMove:
    case ScriptChange:
    case ProgramForce:
    case ProgramTeleport:
    case ProgramMove:
    case Contact:
    case Joint:
    case Carrier:
    case Support: break;
    }
    return def;
}

WorldDef nudged(WorldDef def, const Colliders& colliders, std::uint32_t seed) {
    std::mt19937 random(seed); // Unlike the distributions, it is the same in every library.
    const auto draw = [&] { return (static_cast<double>(random()) / 0x1p31 - 1) * nudgeShare; };
    for (std::size_t index = 0; index < def.bodies.size(); ++index) {
        BodyDef& body = def.bodies[index];
        const Bounds& bounds = colliders[index]->bounds;
        if (!body.isEver(BodyType::Dynamic) || bounds.isEmpty())
            continue;
        const Vec3 offset{draw(), draw(), def.isFlat ? 0 : draw()};
        const Vec3 sides = bounds.size();
        std::optional<Pose>& shift = def.transforms[body.transform].shift;
        shift = shift.value_or(Pose()) * Pose{offset * (def.isFlat ? std::min(sides.x, sides.y) : smallest(sides))};
        body.motion.velocity.value *= 1 + draw();
    }
    return def;
}

WorldDef withHalfTheStep(WorldDef def) {
    const auto stretch = [](Lifespan& life) {
        for (std::int64_t* step : {&life.first, &life.end})
            *step = *step > neverStep / 2 ? neverStep : 2 * *step;
    };
    def.stepsPerSecond *= 2;
    for (BodyDef& body : def.bodies)
        stretch(body.life);
    for (WorldJoint& joint : def.joints)
        stretch(joint.life);
    for (PushDef& push : def.pushes)
        push.step *= 2;
    forMembers(def, [&](Member& member) { stretch(member.life); });
    return def;
}

WorldDef withBackend(WorldDef def, const Backend& backend) {
    def.backend = backend;
    for (BodyDef& body : def.bodies)
        body.collider.geometry = backend.geometry;
    return def;
}

} // namespace orrery
