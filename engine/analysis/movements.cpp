#include "engine/analysis/movements.h"

#include "engine/core/turns.h"

#include <utility>

namespace orrery {

double Movement::kineticEnergy(const BodyState& state) const {
    const Vec3 spin = conjugate(state.pose.rotation) * state.angularVelocity;
    return mass / 2 * (dot(state.velocity, state.velocity) + dot(spin, collider->mass.inertia * spin));
}

void Movements::update() {
    const WorldDef& def = walk_.def();
    const std::int64_t step = walk_.step();
    bodies_.resize(walk_.bodyCount());
    colliders_.resize(walk_.bodyCount());
    time_ = def.timeOf(step);
    seconds_ = 1 / def.rateAt(step);
    gravity_ = def.gravity.at(def.timeOf(std::max<std::int64_t>(step - 1, 0)));
    scripts_ = def.scripting ? walk_.recording().scripts(step) : nullptr;
    moved_.clear();
    for (std::size_t body = 0; body < bodies_.size(); ++body)
        follow(body);
    followEvents();
}

void Movements::measure(std::size_t body) {
    Movement& own = bodies_[body];
    colliders_[body] = walk_.now().colliders[body];
    own.collider = colliders_[body].get();
    Vec3 sides = own.collider->bounds.isEmpty() ? Vec3(0.1) : own.collider->bounds.size();
    if (walk_.def().isFlat)
        sides.z = sides.x;
    own.size = std::max(largest(sides), 1e-6);
    own.thickness = smallest(sides);
}

void Movements::follow(std::size_t body) {
    Movement& own = bodies_[body];
    const BodyType type = walk_.typeOf(body);
    const Collider* collider = &walk_.colliderOf(body);
    const bool isUnchanged = type == own.type && collider == own.collider && !own.isNew && !own.moves();
    if (isUnchanged && (type == BodyType::Static || type == BodyType::None))
        return;

    const BodyType earlier = std::exchange(own.type, type);
    own.isReshaped = own.collider && collider != own.collider && type != BodyType::None;
    if (collider != own.collider)
        measure(body);
    own.isNew = type != earlier && type != BodyType::None;
    own.travel = own.jump = 0;
    own.was = own.to.pose;
    own.from = own.to;
    if (type == BodyType::None)
        return;

    const BodyDef& def = walk_.def().bodies[body];
    const Pose& pose = walk_.now().bodies[body].pose;
    own.mass = def.massWith(*collider);
    own.to = isSimulated(type) ? walk_.frame()[def.slot].value_or(BodyState{pose}) : BodyState{pose};
    if (earlier == BodyType::None || (own.isNew && isSimulated(type))) {
        own.from = own.to;
        own.was = pose;
    } else {
        own.from.pose = walk_.before().bodies[body].pose;
        own.travel = walk_.travelOf(body);
        own.jump = travelBetween(*collider, own.was, own.from.pose);
    }
    if (!own.isDynamic() && own.travel > 0) {
        own.to.velocity = (own.centreAt(pose) - own.centreAt(own.from.pose)) / seconds_;
        own.to.angularVelocity = turnBetween(own.from.pose.rotation, pose.rotation) / seconds_;
    }
    own.odometer += own.travel + own.jump + (own.isReshaped ? own.size : 0);
    if (own.jump > 0 || (own.isNew && (earlier == BodyType::None || isSimulated(type))))
        own.placedAt = walk_.step();
    // A knock at either end of a step changes a body's speed, and leaves it where it is.
    const bool isKnocked =
        own.isDynamic() && (own.from.velocity != own.to.velocity || own.from.angularVelocity != own.to.angularVelocity);
    if (own.isNew || own.moves() || isKnocked)
        moved_.push_back(body);
}

void Movements::followEvents() {
    const auto part = [&](std::size_t body, std::size_t other) {
        std::erase_if(bodies_[body].partners, [&](const Movement::Partner& one) { return one.body == other; });
    };
    for (const Event& event : lastEvents_) {
        if (event.type == EventType::ContactEnd) {
            part(event.a, event.b);
            part(event.b, event.a);
        } else if (event.type == EventType::TriggerExit) {
            inFields_.erase({event.a, event.b});
        } else if (event.type == EventType::TriggerEnter) {
            const FieldDef& field = walk_.def().bodies[event.a].field;
            // A script may give it a wind later.
            if (field.gravity || field.wind.curve || field.wind.value != Vec3(0) || walk_.def().scripting)
                inFields_.emplace(event.a, event.b);
        }
    }
    lastEvents_.assign(walk_.events().begin(), walk_.events().end());
    for (const Event& event : lastEvents_) {
        if (event.type != EventType::ContactBegin)
            continue;
        bodies_[event.a].partners.push_back({event.b, event.step});
        bodies_[event.b].partners.push_back({event.a, event.step});
    }
}

std::span<const PushDef> Movements::pushes() const {
    return std::ranges::equal_range(walk_.def().pushes, walk_.step() - 1, {}, &PushDef::step);
}

double Movements::thicknessOf(std::size_t a, std::size_t b) const {
    const auto of = [&](std::size_t body) { return walk_.isSimulated(body) ? bodies_[body].thickness : infinity; };
    return std::min(of(a), of(b));
}

} // namespace orrery
