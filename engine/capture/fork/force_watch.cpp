#include "engine/capture/fork/force_watch.h"

#include "engine/footage/playing/step_reader.h"

#include <utility>

namespace orrery::captured {
namespace {

bool recordsContacts(const WorldFootage& world) {
    constexpr std::size_t placeOfFlags = 12;
    const auto& messages = world.reels.back()->messages;
    return std::ranges::any_of(std::span(messages).last(std::min<std::size_t>(messages.size(), 4)),
                               [&](const Reel::StepMessage& message) {
                                   std::array<std::byte, 1> flags{};
                                   world.file->read(message.offset + placeOfFlags, flags);
                                   return (flags[0] & std::byte{1}) != std::byte{0};
                               });
}

} // namespace

ForceWatch::ForceWatch(const WorldFootage& world) : world_(world), isJoined_(world.cast->bodies.size()) {
    for (const Body& body : world.cast->bodies)
        numbers_.emplace(body.first().id, numbers_.size());
    for (const Joint& joint : world.cast->joints)
        for (const Id end : {joint.first().a, joint.first().b})
            if (end != 0)
                isJoined_[numbers_.at(end)] = true;
    if (!recordsContacts(world))
        effort_ = 0;
}

std::vector<double> ForceWatch::leewayOf(std::int64_t step) const {
    std::vector<double> leeway(before_.size());
    for (const ContactRow& contact : contactRowsAt(world_, step)) {
        const auto a = numbers_.find(contact.a);
        const auto b = numbers_.find(contact.b);
        if (a == numbers_.end() || b == numbers_.end())
            continue;
        const BodyInfo& ofA = world_.cast->bodies[a->second].at(step);
        const BodyInfo& ofB = world_.cast->bodies[b->second].at(step);
        const double friction =
            combined(world_.info().frictionRule, ofA.friction, ofB.friction, std::sqrt(ofA.friction * ofB.friction));
        const double grip = 1 + 1.5 * friction;
        // Engines leave out the impulses of impacts within a step.
        const double impact =
            2 * std::abs(dot(before_[a->second].velocity - before_[b->second].velocity, contact.normal));
        const double impulse = std::abs(contact.impulse) * world_.info().unit;
        leeway[a->second] += grip * (impact + impulse / ofA.mass);
        leeway[b->second] += grip * (impact + impulse / ofB.mass);
    }
    return leeway;
}

void ForceWatch::see(std::int64_t step, std::span<const StateRow> states) {
    constexpr double leastAcceleration = 0.5;
    constexpr std::int64_t effortOfAStep = 50;
    effort_ -= std::ssize(states) + effortOfAStep;
    const bool isFirst = before_.empty();
    if (isFirst)
        before_.assign(states.begin(), states.end());
    std::vector<double> leeway = leewayOf(step);
    const double seconds = world_.clock->lengthOf(step);
    const Vec3 gravity = world_.cast->world.at(step - 1).gravity;
    for (std::size_t number = 0; number < states.size() && !isFirst; ++number) {
        const Body& body = world_.cast->bodies[number];
        if (isJoined_[number] || !body.life.contains(step - 1) || !body.life.contains(step) ||
            (states[number].flags & StateRow::asleep) != 0)
            continue;
        const BodyInfo& info = body.at(step - 1);
        if (info.type != BodyType::Dynamic || &info != &body.at(step) || info.lockedPosition != Axes::None)
            continue;
        const Vec3 before = before_[number].velocity;
        const double speed = length(before);
        const double drag = 2 * info.damping * speed * (1 + speed);
        const Vec3 change = Vec3(states[number].velocity) - before;
        const double slack = (leastAcceleration + drag) * seconds + 1e-5 * speed;
        if (length(change) > slack && distance(change, gravity * info.gravityFactor * seconds) >
                                          slack + std::max(leeway[number], earlierLeeway_[number]))
            pushed_.try_emplace(number, step);
    }
    before_.assign(states.begin(), states.end());
    earlierLeeway_ = std::move(leeway);
}

} // namespace orrery::captured
