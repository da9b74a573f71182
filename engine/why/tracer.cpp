#include "engine/why/tracer.h"

#include "engine/world/scripts/scripting.h"

namespace orrery {
namespace {

/// Seconds. What stops for longer than this begins anew.
constexpr double longestPause = 0.25;

} // namespace

Tracer::Tracer(const Playback& playback, std::size_t world)
    : playback_(playback), world_(playback.worlds[world]), bodies_(world_.bodies.size()), starts_(bodies_.size()),
      memberOfBody_(bodies_.size(), noIndex), memberOfJoint_(world_.joints.size(), noIndex) {
    const auto& scripting = world_.def->scripting;
    for (std::size_t index = 0; scripting && index < scripting->members.size(); ++index) {
        const Member& member = scripting->members[index];
        if (member.body != noIndex)
            memberOfBody_[member.body] = index;
        if (member.joint != noIndex)
            memberOfJoint_[member.joint] = index;
    }
}

void Tracer::next() {
    if (step() >= 0)
        walk_.obeyScripts();
    if (step() >= 0 && !walk_.def().reshaped.empty())
        lastColliders_ = walk_.now().colliders;
    walk_.next();
    movements_.update();
    while (movements_.ageOf(recentStep_) > longestPause && recentStep_ < step() - 2)
        ++recentStep_;
    creditSources();
    if (step() > 0) {
        transfers_.update(starts_);
        spread();
        noteLosses();
    }
    closeStep();
}

Impetus Tracer::impetusOn(std::size_t body, Influence kind, std::size_t from, std::size_t source) const {
    const Movement& own = movements_[body];
    const std::int64_t start = std::max<std::int64_t>(step() - 1, 0);
    return {.kind = kind,
            .from = from,
            .to = world_.bodies[body],
            .body = body,
            .source = source,
            .step = start,
            .lastStep = start,
            .point = own.centreAt(own.was)};
}

void Tracer::credit(const Impetus& impetus, double energy) {
    bodies_[impetus.body].ledger.credit(impetus, energy, recentStep_);
}

void Tracer::decide(const Impetus& impetus) {
    constexpr double leastEnergy = 1e-9;
    Body& own = bodies_[impetus.body];
    credit(impetus, 3 * own.ledger.energy() + leastEnergy);
    own.slowFor = own.idleFor = 0;
}

/// Whether it moves by more than a solver's error.
bool Tracer::stirs(std::size_t body) const {
    const Movement& own = movements_[body];
    return own.isDynamic() ? speedOf(body) > own.usualSpeed() * 1e-4 || own.jump > 0 : own.moves();
}

void Tracer::closeStep() {
    const double seconds = movements_.seconds();
    for (std::size_t body = 0; body < bodies_.size(); ++body) {
        const Movement& own = movements_[body];
        Body& books = bodies_[body];
        if (own.type == BodyType::None || own.type == BodyType::Static)
            continue;
        books.slowFor = speedOf(body) > own.usualSpeed() * 0.003 || own.isNew ? 0 : books.slowFor + seconds;
        books.idleFor = stirs(body) || own.isNew || books.ledger.inflow() > 0 ? 0 : books.idleFor + seconds;
        if (books.idleFor > longestPause) {
            books.ledger.clear();
            continue;
        }
        const double rise =
            -own.mass * dot(movements_.gravityOn(body), own.centreAt(own.to.pose) - own.centreAt(own.from.pose));
        books.ledger.close(own.isDynamic() ? own.kineticEnergy(own.to) : 0, own.isDynamic() ? rise : 0, seconds);
        if (books.slowFor > longestPause)
            books.ledger.forgetEnergy();
    }
}

} // namespace orrery
