#include "engine/simulation/stepper.h"

/// The part of a Stepper that obeys scripts.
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

void Stepper::apply(const ScriptCommand& command) {
    restoreWorld();
    std::visit([this](const auto& given) { obey(given); }, command);
}

BodyState Stepper::stateOf(std::size_t body) {
    restoreWorld();
    const std::size_t slot = spec_->bodies[body].slot;
    const BodyState recorded = slot == noIndex ? BodyState() : state_.frame[slot].value_or(BodyState());
    if (isA(body, BodyType::Character))
        return recorded;
    if (!isA(body, BodyType::Dynamic))
        return drivenState(body);
    BodyState state = world_->stateOf(body);
    state.pose = recorded.pose;
    state.contactForce = recorded.contactForce;
    return state;
}

void Stepper::obey(const command::Impulse& impulse) {
    world_->applyImpulse(impulse.body, impulse.linear, impulse.angular);
}

void Stepper::obey(const command::Velocity& velocity) {
    world_->setVelocity(velocity.body, velocity.linear, velocity.angular);
}

void Stepper::obey(const command::Teleport& teleport) {
    BodyState state = stateOf(teleport.body);
    state.pose = teleport.pose;
    state.sleeping = state.grounded = false;
    replaceBody(teleport.body, state_.bodies[teleport.body].type, state);
}

void Stepper::obey(const command::Alter& change) {
    if (!state_.alterations || state_.alterations.use_count() > 1)
        state_.alterations = std::make_shared<Alterations>(state_.alterations ? *state_.alterations : Alterations());
    state_.alterations->insert_or_assign({change.member, change.attribute->row}, change.value);

    const Scripting& scripting = *spec_->scripting;
    const std::size_t body = scripting.members[change.member].body;
    if (alterSpec(change) && !isA(body, BodyType::None))
        replaceBody(body, state_.bodies[body].type, stateOf(body));
    const auto placed = [&](std::size_t index) {
        return spec_->place(spec_->bodies[index].link, spec_->timeOf(state_.step), state_.frame).pose;
    };
    if (change.attribute == &attr::bodyType) {
        const BodyType type = spec_->typeAt(spec_->bodies[body], state_.step);
        BodyState start = startOf(body, type);
        if (!isSimulated(state_.bodies[body].type))
            start.pose = placed(body); // The script may have put it elsewhere since the last step.
        if (!isSimulated(type))
            state_.frame[spec_->bodies[body].slot].reset();
        replaceBody(body, type, start);
    }
    if (change.attribute != &attr::position && change.attribute != &attr::rotation)
        return;
    for (std::size_t member = change.member;
         member < scripting.members.size() && scripting.isAtOrBelow(member, change.member); ++member) {
        const std::size_t below = scripting.members[member].body;
        if (below == noIndex)
            continue;
        updateType(below);
        // Before its first step it has nowhere to come from, so it must not sweep others aside.
        if (isA(below, BodyType::Kinematic) && spec_->bodies[below].life.first == state_.step)
            replaceBody(below, BodyType::Kinematic, {placed(below)});
    }
}

void Stepper::obey(const std::shared_ptr<const command::IgnoreLayers>& ignore) {
    std::vector<BodyState> states;
    states.reserve(state_.bodies.size());
    for (std::size_t body = 0; body < state_.bodies.size(); ++body)
        states.push_back(stateOf(body));
    ownSpec_->layers = ignore->layers;
    state_.layers = ignore->layers;
    world_ = spec_->buildWorld();
    for (std::size_t body = 0; body < state_.bodies.size(); ++body)
        addToBackend(body, states[body]);
    for (StepperState::Joint& joint : state_.joints)
        joint.isInBackend = false;
}

void Stepper::adoptAlterations() {
    ownSpec_ = std::make_shared<WorldSpec>(*spec_);
    spec_ = ownSpec_;
    ownSpec_->layers = state_.layers.value_or(spec_->layers);
    if (state_.alterations)
        for (const auto& [place, value] : *state_.alterations)
            alterSpec({place.first, attributeTable()[place.second], value});
}

const Node& Stepper::nodeOf(std::size_t member) const {
    const auto found = altered_.find(member);
    return found == altered_.end() ? spec_->scripting->nodeOf(member) : found->second;
}

bool Stepper::alterSpec(const command::Alter& change) {
    const Scripting& scripting = *spec_->scripting;
    const Member& member = scripting.members[change.member];
    const AttributeInfo& attribute = *change.attribute;
    Node& node = altered_.try_emplace(change.member, scripting.nodeOf(change.member)).first->second;
    alter(node, attribute, change.value);
    if (member.link != noIndex)
        ownSpec_->links[member.link].node = &node;

    if (attribute.name == attr::gravity.name) {
        ownSpec_->gravity = std::get<Vec3>(change.value);
        ownSpec_->gravityTrack = nullptr;
    } else if (&attribute == &attr::bodyType) {
        ownSpec_->bodies[member.body].properties.type = node.get(attr::bodyType);
    } else if (&attribute == &attr::position || &attribute == &attr::rotation || &attribute == &attr::despawn) {
        alterSubtree(change.member, &attribute == &attr::despawn ? node.get(attr::despawn) : infinity);
    }
    return member.body != noIndex && updateProperties(ownSpec_->bodies[member.body].properties, node, attribute);
}

/// Ends the bodies and joints at or below a member at a time or, for none, lets its static bodies move.
void Stepper::alterSubtree(std::size_t top, double despawn) {
    const Scripting& scripting = *spec_->scripting;
    const auto end = [&](Lifespan& life) { life.end = std::min(life.end, spec_->firstStepFrom(despawn)); };
    for (std::size_t index = top; index < scripting.members.size() && scripting.isAtOrBelow(index, top); ++index) {
        const Member& member = scripting.members[index];
        if (despawn != infinity) {
            for (JointSpec& joint : ownSpec_->joints)
                if (joint.link == member.link ||
                    (member.body != noIndex && (joint.a == member.body || joint.b == member.body)))
                    end(joint.life);
        }
        if (member.body == noIndex)
            continue;
        BodySpec& body = ownSpec_->bodies[member.body];
        if (despawn != infinity)
            end(body.life);
        else if (body.properties.type == BodyType::Static)
            body.properties.type = BodyType::Kinematic;
    }
}

} // namespace orrery
