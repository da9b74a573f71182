#include "engine/simulation/stepper.h"

/// The part of a Stepper that obeys scripts.
namespace orrery {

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
    if (altered_->apply(change) && !isA(body, BodyType::None))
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
    altered_->setLayers(ignore->layers);
    state_.layers = ignore->layers;
    world_ = spec_->buildWorld();
    for (std::size_t body = 0; body < state_.bodies.size(); ++body)
        addToBackend(body, states[body]);
    for (StepperState::Joint& joint : state_.joints)
        joint.isInBackend = false;
}

void Stepper::adoptAlterations() {
    altered_ = std::make_shared<AlteredSpec>(*spec_);
    spec_ = {altered_, &altered_->spec()};
    if (state_.layers)
        altered_->setLayers(*state_.layers);
    if (state_.alterations)
        for (const auto& [place, value] : *state_.alterations)
            altered_->apply({place.first, attributeTable()[place.second], value});
}

} // namespace orrery
