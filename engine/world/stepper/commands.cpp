#include "engine/world/stepper/stepper.h"

/// The part of a Stepper that obeys scripts.
namespace orrery {

void Stepper::apply(const ScriptCommand& command) {
    restoreWorld();
    state_.jumps.notice(*def_, command);
    std::visit([this](const auto& given) { obey(given); }, command);
}

BodyState Stepper::stateOf(std::size_t body) {
    restoreWorld();
    const std::size_t slot = def_->bodies[body].slot;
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
    const bool onlyTurns = teleport.pose.position == state.pose.position;
    state.pose = teleport.pose;
    if (onlyTurns && isA(teleport.body, BodyType::Character)) { // It keeps its ground, and goes on pushing.
        state_.frame[def_->bodies[teleport.body].slot] = state;
        state_.bodies[teleport.body].pose = state.pose;
        index_.update(arrangement(), state_.before, teleport.body);
        return;
    }
    state.sleeping = state.grounded = false;
    replaceBody(teleport.body, state_.bodies[teleport.body].type, state);
}

void Stepper::obey(const command::Alter& change) {
    if (!state_.alterations || state_.alterations.use_count() > 1)
        state_.alterations = std::make_shared<Alterations>(state_.alterations ? *state_.alterations : Alterations());
    state_.alterations->insert_or_assign({change.member, change.property}, change.value);

    const Scripting& scripting = *def_->scripting;
    const std::size_t body = scripting.members[change.member].body;
    if (altered_->apply(change) && !isA(body, BodyType::None))
        replaceBody(body, state_.bodies[body].type, stateOf(body));
    const auto placed = [&](std::size_t index) {
        return def_->place(def_->bodies[index].transform, def_->timeOf(state_.step), state_.frame).pose;
    };
    if (change.property == Property::BodyType) {
        const BodyType type = def_->typeAt(def_->bodies[body], state_.step);
        BodyState start = startOf(body, type);
        if (!isSimulated(state_.bodies[body].type))
            start.pose = placed(body); // The script may have put it elsewhere since the last step.
        if (!isSimulated(type))
            state_.frame[def_->bodies[body].slot].reset();
        replaceBody(body, type, start);
    }
    if (change.property != Property::Position && change.property != Property::Rotation)
        return;
    for (std::size_t member = change.member;
         member < scripting.members.size() && scripting.isAtOrBelow(member, change.member); ++member) {
        const std::size_t below = scripting.members[member].body;
        if (below == noIndex)
            continue;
        updateType(below);
        // Before its first step it has nowhere to come from, so it must not sweep others aside.
        if (isA(below, BodyType::Kinematic) && def_->bodies[below].life.first == state_.step)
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
    world_ = def_->buildWorld();
    for (std::size_t body = 0; body < state_.bodies.size(); ++body)
        addToBackend(body, states[body]);
    for (StepperState::Joint& joint : state_.joints)
        joint.isInBackend = false;
    for (auto& [body, character] : state_.characters)
        character.standIn.forgetBackend();
}

void Stepper::adoptAlterations() {
    altered_ = std::make_shared<AlteredDef>(*def_);
    def_ = {altered_, &altered_->def()};
    if (state_.layers)
        altered_->setLayers(*state_.layers);
    if (state_.alterations)
        for (const auto& [place, value] : *state_.alterations)
            altered_->apply({place.first, place.second, value});
}

} // namespace orrery
