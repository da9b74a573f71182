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

/// What its contacts can do to the velocity of a body.
struct ForceWatch::Leeway {
    static constexpr double unevenness = 0.1; // Normals that differ by less count as one.

    double push = 0;
    double friction = 0;
    std::vector<Vec3> normals; // At right angles to each other.

    Vec3 acrossNormals(Vec3 vector) const {
        for (const Vec3& normal : normals)
            vector -= dot(vector, normal) * normal;
        return vector;
    }

    void add(const Vec3& normal, double speed, double grip) {
        push += speed;
        friction = std::max(friction, 1.5 * grip);
        if (const Vec3 rest = acrossNormals(normal); length(rest) > unevenness)
            normals.push_back(normalize(rest));
    }

    /// It does if an impulse is not known.
    bool explains(const Vec3& change, double slack) const {
        return !(length(change) > slack + (1 + friction) * push ||
                 length(acrossNormals(change)) > slack + unevenness * length(change) + friction * push);
    }
};

std::unordered_map<std::size_t, ForceWatch::Leeway> ForceWatch::leewaysOf(std::int64_t step,
                                                                          std::span<const ContactRow> contacts) const {
    std::unordered_map<std::size_t, Leeway> leeways;
    for (const ContactRow& contact : contacts) {
        const auto a = numbers_.find(contact.a);
        const auto b = numbers_.find(contact.b);
        if (a == numbers_.end() || b == numbers_.end())
            continue;
        const BodyInfo& ofA = world_.cast->bodies[a->second].at(step);
        const BodyInfo& ofB = world_.cast->bodies[b->second].at(step);
        const double friction =
            combined(world_.info().frictionRule, ofA.friction, ofB.friction, std::sqrt(ofA.friction * ofB.friction));
        // Engines leave out the impulses of impacts within a step.
        const double impact =
            2 * std::abs(dot(before_[a->second].velocity - before_[b->second].velocity, contact.normal));
        const double impulse = std::abs(contact.impulse) * world_.info().unit;
        leeways[a->second].add(contact.normal, impact + impulse / ofA.mass, friction);
        leeways[b->second].add(contact.normal, impact + impulse / ofB.mass, friction);
    }
    return leeways;
}

void ForceWatch::see(std::int64_t step, std::span<const StateRow> states) {
    constexpr double leastAcceleration = 0.5;
    constexpr std::int64_t effortOfAStep = 50;
    effort_ -= std::ssize(states) + effortOfAStep;
    const bool isFirst = before_.empty();
    if (isFirst)
        before_.assign(states.begin(), states.end());
    // Some engines list the contacts that a step begins with, and others those that it ends with.
    std::vector<ContactRow> contacts = std::exchange(earlierContacts_, contactRowsAt(world_, step));
    contacts.insert(contacts.end(), earlierContacts_.begin(), earlierContacts_.end());
    auto leeways = leewaysOf(step, contacts);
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
        if (length(change) > slack && !leeways[number].explains(change - gravity * info.gravityFactor * seconds, slack))
            pushed_.try_emplace(number, step);
    }
    before_.assign(states.begin(), states.end());
}

} // namespace orrery::captured
