#include "engine/simulation/scripting.h"
#include "engine/timeline/evaluate.h"

namespace orrery {
namespace {

/// Leaves out the keys that say nothing about the time up to `until`, and those that only go on holding a value.
void hashKeys(Hasher& hasher, const Track& track, double until) {
    const KeyList& keys = track.keys;
    const ValueType type = track.attribute->type;
    hashValue(hasher, keys.front().value);
    for (std::size_t index = 0; index + 1 < keys.size() && keys[index].time <= until; ++index) {
        const Key& from = keys[index];
        const Key& to = keys[index + 1];
        const bool jumps = type == ValueType::Flag || type == ValueType::Choice || from.ease.curve == Ease::Curve::Step;
        const bool isSpline = from.ease.curve == Ease::Curve::Spline;
        const bool holds = from.value == to.value && !isSpline && !std::holds_alternative<Quat>(from.value);
        if (holds || (jumps && to.time > until))
            continue;
        hasher.add(from.time, to.time, from.ease);
        hashValue(hasher, to.value);
        if (isSpline)
            hasher.add(from.outTangent.value_or(automaticTangent(track, index)),
                       to.inTangent.value_or(automaticTangent(track, index + 1)));
    }
    if (track.loop.length > 0 && until > track.loop.start + track.loop.length)
        hasher.add(track.loop);
    hasher.add(noIndex);
}

class SpecHasher {
public:
    SpecHasher(const WorldSpec& spec, std::int64_t until) : spec_(spec), until_(until), time_(spec.timeOf(until)) {
        for (const Link& link : spec.links) {
            Hasher hasher;
            hasher.add(link.parent == noIndex ? Digest() : chains_[link.parent], link.slot);
            addAttributes(hasher, *link.node, {&attr::position, &attr::rotation, &attr::scale});
            chains_.push_back(hasher.digest());
        }
    }

    Digest digest() {
        hasher_.addText(spec_.backend.name);
        hasher_.add(until_, spec_.isFlat, spec_.stepsPerSecond, spec_.solverIterations, spec_.layers,
                    spec_.rootStretch);
        addKeyable(hasher_, spec_.gravityTrack, spec_.gravity);
        for (const BodySpec& body : spec_.bodies)
            if (body.life.first <= until_)
                addBody(body);
        hasher_.add(noIndex);
        for (const JointSpec& joint : spec_.joints)
            if (joint.life.first <= until_)
                addJoint(joint);
        hasher_.add(noIndex);
        for (const PushSpec& push : spec_.pushes)
            if (push.step < until_)
                hasher_.add(chains_[push.link], push.body, push.step, spec_.nodeOf(push).get(attr::pushImpulse));
        if (spec_.scripting) {
            hasher_.add(spec_.scripting->key);
            for (const Digest& chain : chains_)
                hasher_.add(chain);
        }
        return hasher_.digest();
    }

private:
    void addKeyable(Hasher& hasher, const Track* track, const Value& value) const {
        if (track)
            return hashKeys(hasher, *track, time_);
        hashValue(hasher, value);
        hasher.add(noIndex);
    }

    void addAttributes(Hasher& hasher, const Node& node, std::initializer_list<const AttributeInfo*> attributes) const {
        for (const AttributeInfo* attribute : attributes)
            addKeyable(hasher, node.track(*attribute), node.attributes.value(*attribute));
    }

    void addLife(const Lifespan& life) { hasher_.add(life.first, life.end <= until_ ? life.end : neverStep); }

    void addBody(const BodySpec& body) {
        const auto& [type, mass, friction, restitution, layer, trigger, carrier, damping, angularDamping,
                     lockedPosition, lockedRotation, continuous] = body.properties;
        const Node& node = spec_.nodeOf(body);
        addLife(body.life);
        hasher_.add(chains_[body.link], body.collider.digest(), type, mass, friction, restitution, layer, trigger,
                    carrier, damping, angularDamping, lockedPosition, lockedRotation, continuous);
        addAttributes(hasher_, node, {&attr::bodyType});
        if (body.slot != noIndex)
            addAttributes(hasher_, node,
                          {&attr::bodyDensity, &attr::bodyVelocity, &attr::bodyAngularVelocity, &attr::bodyAsleep,
                           &attr::characterStepHeight, &attr::characterMaxSlope});
        if (trigger || spec_.scripting) // A script can make any body a trigger.
            addAttributes(hasher_, node, {&attr::triggerWind, &attr::triggerOwnGravity, &attr::triggerGravity});
    }

    void addJoint(const JointSpec& joint) {
        addLife(joint.life);
        hasher_.add(chains_[joint.link], joint.a, joint.b);
        addAttributes(hasher_, spec_.nodeOf(joint),
                      {&attr::jointType, &attr::jointLimited, &attr::jointMinAngle, &attr::jointMaxAngle,
                       &attr::jointMinTravel, &attr::jointMaxTravel, &attr::jointMotor, &attr::jointMotorSpin,
                       &attr::jointMotorTorque, &attr::jointMotorSpeed, &attr::jointMotorForce, &attr::jointStiffness,
                       &attr::jointDamping, &attr::jointBreakForce, &attr::jointCollides});
    }

    const WorldSpec& spec_;
    std::int64_t until_;
    double time_;
    std::vector<Digest> chains_; // By link: its motion and that of its ancestors.
    Hasher hasher_;
};

} // namespace

Digest WorldSpec::digest(std::int64_t untilStep) const {
    return SpecHasher(*this, untilStep).digest();
}

} // namespace orrery
