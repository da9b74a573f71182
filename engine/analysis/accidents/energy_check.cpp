#include "engine/analysis/accidents/energy_check.h"

#include "engine/analysis/accidents/joint_check.h"

namespace orrery {
namespace {

constexpr double lossMemory = 0.5; // Seconds.

/// The bodies that are thrown out of a deep overlap, rebound faster than they came, or hang on a joint that is apart.
std::set<std::size_t> bodiesAtFault(const Movements& movements) {
    const WorldWalk& walk = movements.walk();
    std::set<std::size_t> found;
    for (const Contact& contact : walk.recording().contacts(walk.step()).value_or(std::vector<Contact>())) {
        const Movement& a = movements[contact.a];
        const Movement& b = movements[contact.b];
        const auto parting = [&](BodyState Movement::* state) {
            return dot(contact.normal, a.velocityAt(a.*state, contact.point) - b.velocityAt(b.*state, contact.point));
        };
        const double approach = -parting(&Movement::from);
        const bool overbounces =
            approach > std::min(a.usualSpeed(), b.usualSpeed()) / 5 && parting(&Movement::to) > 1.03 * approach;
        if (contact.impulse > 0 && (overbounces || -contact.gap > movements.deepFor(contact.a, contact.b)))
            found.insert({contact.a, contact.b});
    }
    for (std::size_t index = 0; index < walk.def().joints.size(); ++index)
        if (const WorldJoint& joint = walk.def().joints[index];
            walk.holds(index) &&
            walk.recording().jointAt(static_cast<double>(walk.step()), index).error > apartFor(movements, joint))
            found.insert({joint.a, joint.b});
    return found;
}

} // namespace

void EnergyCheck::check(const Clusters& clusters, Accidents& accidents) {
    accounts_.resize(walk_.bodyCount());
    atFault_.reset();
    for (const auto& [bodies, isDriven] : clusters.all()) {
        if (!isDriven) {
            balance(bodies, accidents);
            continue;
        }
        for (const std::size_t body : bodies)
            accounts_[body] = {};
    }
}

bool EnergyCheck::isAtFault(std::span<const std::size_t> bodies) {
    if (!atFault_)
        atFault_ = bodiesAtFault(movements_);
    return std::ranges::any_of(bodies, [&](std::size_t body) { return atFault_->contains(body); });
}

void EnergyCheck::balance(std::span<const std::size_t> bodies, Accidents& accidents) {
    double kinetic = 0;
    double growth = 0;
    double fallByPlace = 0;
    double fallBySpeed = 0;
    double surplus = 0;
    double mass = 0;
    double usual = 0;
    std::pair<double, std::size_t> gainer{-infinity, noIndex};
    for (const std::size_t body : bodies) {
        const Movement& own = movements_[body];
        const Vec3 weight = own.mass * movements_.gravityOn(body);
        const double now = own.kineticEnergy(own.to);
        const double grown = now - own.kineticEnergy(own.from);
        kinetic += now;
        growth += grown;
        fallByPlace += dot(weight, own.centreAt(own.to.pose) - own.centreAt(own.from.pose));
        fallBySpeed += dot(weight, own.from.velocity + own.to.velocity) * movements_.seconds() / 2;
        surplus += accounts_[body].surplus;
        mass += own.mass;
        usual = std::max(usual, own.usualEnergy());
        gainer = std::max(gainer, {grown, body});
    }
    // Parting an overlap lifts a body without speed, and a bounce within a step hides its way. Neither is a gain.
    double gain = growth - std::max(fallByPlace, fallBySpeed);
    if (!(mass > 0) || !std::isfinite(gain))
        return;
    if (walk_.def().isCaptured() && gain > 0 && (gain < usual / 1000 || !isAtFault(bodies)))
        gain = 0;
    surplus += gain;
    if (surplus < 0)
        surplus *= std::max(1 - movements_.seconds() / lossMemory, 0.0);
    for (const std::size_t body : bodies)
        accounts_[body] = {surplus * movements_[body].mass / mass, surplus > 0 ? accounts_[body].since : std::nullopt};
    if (gain <= usual / 1000 || surplus <= std::max(usual, kinetic / 4))
        return;

    const std::size_t body = gainer.second;
    const Movement& own = movements_[body];
    std::optional<std::int64_t>& since = accounts_[body].since;
    since = since.value_or(walk_.step());
    accidents.note({.kind = ProblemKind::EnergyGain,
                    .subject = body,
                    .other = own.partners.empty() ? noIndex : own.partners.back().body,
                    .step = *since,
                    .worstStep = walk_.step(),
                    .severity = surplus / usual,
                    .figures = {surplus, length(own.to.velocity)}},
                   *walk_.joinedTo(body).begin());
}

} // namespace orrery
