#include "engine/analysis/accidents/depth_check.h"

#include <utility>

namespace orrery {
namespace {

constexpr double measuringInterval = 0.125;
constexpr double longestExcuse = 0.5; // Seconds after a spawn or a teleport.
constexpr double squeezeInWeights = 100;
/// Of masses. Beyond it, the engine of a capture is given no more time than ours to part a gross overlap.
constexpr double crushingRatio = 20;
constexpr std::int64_t fewestSqueezedSteps = 3;

std::pair<std::size_t, std::size_t> bodiesOf(const Contact& contact) {
    return std::minmax(contact.a, contact.b);
}

} // namespace

void DepthCheck::check(const Findings& findings, Accidents& accidents) {
    followForces(accidents);
    followEvents();
    for (auto& [bodies, pair] : pairs_) {
        const Movement& a = movements_[bodies.first];
        const Movement& b = movements_[bodies.second];
        const double moved = a.odometer + b.odometer - pair.odometer;
        if (pair.depth + moved <= movements_.deepFor(bodies.first, bodies.second))
            continue;
        const bool mayPlunge = pair.measuredAt >= walk_.step() - 1 && pair.depth == infinity;
        const bool isUrgent = isSqueezed(bodies.first) || isSqueezed(bodies.second) ||
                              (mayPlunge && !(isContinuous(bodies.first) && isContinuous(bodies.second)));
        if (!isUrgent && movements_.ageOf(pair.measuredAt) < measuringInterval)
            continue;
        measure(bodies, pair, findings, accidents);
        if (pair.spell && !pair.spell->isExcused)
            judge(bodies, pair.depth, *pair.spell, accidents);
    }
}

void DepthCheck::followForces(Accidents& accidents) {
    squeezes_.resize(walk_.bodyCount());
    for (const std::size_t body : movements_.moved()) {
        const Movement& own = movements_[body];
        const double weight = own.mass * usualGravity;
        if (!own.isDynamic() || own.to.contactForce <= squeezeInWeights * weight)
            continue;
        const double moving = own.mass * distance(own.from.velocity, own.to.velocity) / movements_.seconds();
        if (own.to.contactForce - 2 * moving <= squeezeInWeights * weight)
            continue;
        Squeeze& squeeze = squeezes_[body];
        if (std::exchange(squeeze.until, walk_.step()) != walk_.step() - 1)
            squeeze.since = walk_.step();
        if (const auto known = crushings_.find(body);
            known != crushings_.end() && squeeze.since <= known->second.worstStep)
            press(known->second, 0, accidents);
    }
}

void DepthCheck::followEvents() {
    for (const Event& event : walk_.events()) {
        const Bodies bodies = std::minmax(event.a, event.b);
        if (event.type == EventType::ContactEnd)
            pairs_.erase(bodies);
        if (event.type != EventType::ContactBegin)
            continue;
        const Movement& a = movements_[event.a];
        const Movement& b = movements_[event.b];
        const double closing = a.travel + b.travel + distance(a.from.velocity, b.from.velocity) * movements_.seconds();
        const bool isKnown = closing <= movements_.deepFor(event.a, event.b) &&
                             std::max(a.placedAt, b.placedAt) < walk_.step() - 1 && !a.isReshaped && !b.isReshaped;
        pairs_[bodies] = {isKnown ? closing : infinity, a.odometer + b.odometer, walk_.step()};
    }
}

bool DepthCheck::isSqueezed(std::size_t body) const {
    const Squeeze& squeeze = squeezes_[body];
    return squeeze.until == walk_.step() && squeeze.until - squeeze.since + 1 >= fewestSqueezedSteps;
}

std::span<const Contact> DepthCheck::contacts() {
    if (std::exchange(contactsAt_, walk_.step()) != walk_.step()) {
        contacts_ = replay_.at(walk_.recording(), walk_.step());
        std::ranges::stable_sort(contacts_, {}, bodiesOf);
    }
    return contacts_;
}

/// Another engine's shapes are not quite ours, so it is asked.
double DepthCheck::depthOf(const Bodies& bodies, bool hasJustMet) {
    if (!walk_.def().isCaptured()) {
        const auto depthIn = [&](const Arrangement& world) {
            return penetration(world.shapeOf(bodies.first), world.shapeOf(bodies.second)).value_or(Touch()).distance;
        };
        // A body that is not continuous is found to touch only in the step that begins to push it out again.
        const bool isLate = hasJustMet && !(isContinuous(bodies.first) && isContinuous(bodies.second)) &&
                            !movements_[bodies.first].isNew && !movements_[bodies.second].isNew;
        return depthIn(isLate ? walk_.before() : walk_.now());
    }
    double depth = 0;
    for (const Contact& contact : std::ranges::equal_range(contacts(), bodies, {}, bodiesOf))
        depth = std::max(depth, -contact.gap);
    return depth;
}

void DepthCheck::measure(const Bodies& bodies, Pair& pair, const Findings& findings, const Accidents& accidents) {
    const auto [a, b] = bodies;
    const double odometer = movements_[a].odometer + movements_[b].odometer;
    if (std::exchange(pair.odometer, odometer) != odometer || pair.depth == infinity)
        pair.depth =
            walk_.canCollide(a, b) ? depthOf(bodies, pair.depth == infinity && pair.measuredAt == walk_.step()) : 0;
    pair.measuredAt = walk_.step();
    if (pair.depth <= movements_.deepFor(a, b))
        return pair.spell.reset();

    const auto wasPutThere = [&](std::size_t body) {
        return movements_.ageOf(movements_[body].placedAt) <= longestExcuse &&
               (findings.has(ProblemKind::Overlap, body) || accidents.has(ProblemKind::Teleport, body));
    };
    if (!pair.spell)
        pair.spell = Spell{.since = walk_.step(), .isExcused = wasPutThere(a) || wasPutThere(b)};
    if (pair.depth > pair.spell->deepest) {
        pair.spell->deepest = pair.depth;
        pair.spell->worstStep = walk_.step();
    }
}

void DepthCheck::judge(const Bodies& bodies, double depth, Spell& spell, Accidents& accidents) {
    const double seconds = movements_.ageOf(spell.since);
    const double deep = movements_.deepFor(bodies.first, bodies.second);
    const auto isRammed = [&](std::size_t body) {
        return isSqueezed(body) && std::ranges::any_of(movements_[body].partners, [&](const auto& partner) {
                   return !walk_.isSimulated(partner.body) && movements_[partner.body].moves();
               });
    };
    const auto weightOf = [&](std::size_t body) { return walk_.isSimulated(body) ? movements_[body].mass : infinity; };
    const auto [light, heavy] =
        weightOf(bodies.first) <= weightOf(bodies.second) ? bodies : Bodies(bodies.second, bodies.first);

    const bool isGross = depth > 5 * deep;
    const double load = crushingRatio * weightOf(light);
    const bool isOutweighed = std::ranges::any_of(movements_[light].partners, [&](const auto& partner) {
        return movements_[partner.body].isDynamic() && weightOf(partner.body) > load;
    });
    const bool hasLasted =
        spell.isJudged || movements_.hasLasted(spell.since, isGross) || (isGross && isOutweighed && seconds >= 0.25);
    const bool isDue = hasLasted && !std::exchange(spell.isJudged, true);
    for (const std::size_t body : {light, heavy}) {
        if (spell.crushed != noIndex || !movements_[body].isDynamic() || !(isDue || isRammed(body)))
            continue;
        if (auto crushing = crushingOf(body)) {
            spell.crushed = body;
            crushing->step = isSqueezed(body) ? std::min(spell.since, squeezes_[body].since) : spell.since;
            const auto known = crushings_.find(body);
            if (known == crushings_.end() || movements_.ageOf(known->second.worstStep) > 1)
                crushings_[body] = *crushing;
        }
    }
    if (spell.crushed != noIndex)
        return press(crushings_[spell.crushed], spell.deepest, accidents);

    // The engines of captures look for contacts only between steps, so a fast body is often half buried for one.
    const double plunge = movements_.thicknessOf(light, heavy) * (walk_.def().isCaptured() ? 1 : 0.5);
    if (hasLasted || spell.deepest > std::max(plunge, 5 * deep))
        accidents.note({.kind = ProblemKind::Penetration,
                        .subject = light,
                        .other = heavy,
                        .step = spell.since,
                        .worstStep = spell.worstStep,
                        .severity = spell.deepest / deep,
                        .figures = {spell.deepest, hasLasted ? seconds : 0}});
}

/// Nothing unless two bodies press on it from opposite sides, with several times its weight.
std::optional<Accident> DepthCheck::crushingOf(std::size_t body) {
    std::map<std::size_t, Vec3> forces; // On it, by partner.
    for (const Contact& contact : contacts())
        if (contact.a == body || contact.b == body)
            forces.try_emplace(contact.a == body ? contact.b : contact.a, 0).first->second +=
                contact.normal * contact.impulse * (contact.a == body ? 1.0 : -1.0) / movements_.seconds();

    const auto blameOf = [&](std::size_t other) {
        const Movement& own = movements_[other];
        return std::tuple(!own.isDynamic() && own.moves(), own.isDynamic(), own.mass);
    };
    double strongest = 2 * movements_[body].mass * usualGravity;
    std::optional<Accident> found;
    for (const auto& [one, force] : forces)
        for (const auto& [other, against] : forces) {
            const double squeeze = std::min(length(force), length(against));
            if (squeeze <= strongest || dot(force, against) > -0.5 * length(force) * length(against) ||
                blameOf(one) < blameOf(other))
                continue;
            strongest = squeeze;
            found = {.kind = ProblemKind::Crushing, .subject = body, .other = one, .anvil = other};
        }
    return found;
}

void DepthCheck::press(Accident& crushing, double depth, Accidents& accidents) const {
    const Movement& own = movements_[crushing.subject];
    auto& [force, deepest] = crushing.figures;
    if (own.to.contactForce > force || depth > deepest)
        crushing.worstStep = walk_.step();
    force = std::max<double>(force, own.to.contactForce);
    deepest = std::max(deepest, depth);
    crushing.severity = force * deepest / std::max(own.usualEnergy(), 1e-12);
    accidents.note(crushing);
}

} // namespace orrery
