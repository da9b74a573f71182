#include "engine/analysis/accidents/joint_check.h"
#include "engine/why/tracer.h"
#include "engine/world/reshaping.h"
#include "engine/world/scripts/scripting.h"

#include <utility>

/// The part of a Tracer that books what bodies do to each other, and what they do when they are let go.
namespace orrery {
namespace {

/// Seconds. Up to this, a contact is a knock, and a body has only just been put somewhere.
constexpr double briefWhile = 0.1;

/// Bodies that are dropped, thrown or blown together do not move because of each other.
bool isCommonCause(const Impetus& one, const Impetus& other) {
    using enum Influence;
    const bool canBeShared = one.kind == Gravity || one.kind == StartingVelocity || one.kind == Spawn ||
                             one.kind == Wind || one.kind == FieldGravity;
    return &one == &other || (canBeShared && one.kind == other.kind && std::abs(one.step - other.step) <= 2);
}

/// Of kinetic energy, beyond what gravity has given.
double gainOf(const Movements& movements, std::size_t body) {
    const Movement& own = movements[body];
    return own.kineticEnergy(own.to) - own.kineticEnergy(own.from) -
           own.mass * dot(movements.gravityOn(body), own.from.velocity + own.to.velocity) * movements.seconds() / 2;
}

} // namespace

/// A knock can cross many bodies in one step, so each is visited after those that were faster as the step began.
void Tracer::spread() {
    const auto drain = [&] {
        while (!pending_.empty()) {
            const std::size_t body = pending_.top().second;
            pending_.pop();
            visit(body);
        }
    };
    std::vector<std::pair<double, std::size_t>> others;
    for (const std::size_t body : movements_.moved()) {
        const Movement& own = movements_[body];
        const Body& books = bodies_[body];
        const BodyState& start = own.isDynamic() ? starts_[body] : own.to;
        if (impetusOf(body) && (books.ledger.inflow() > 0 || books.slowFor == 0))
            pending_.emplace(
                own.jump > 0 ? infinity : length(start.velocity) + length(start.angularVelocity) * own.size / 2, body);
        else if (stirs(body))
            others.emplace_back(speedOf(body), body);
    }
    for (std::size_t body = 0; body < bodies_.size(); ++body)
        if (!movements_[body].moves() && bodies_[body].ledger.inflow() > 0)
            pending_.emplace(length(starts_[body].velocity), body);
    drain();
    std::ranges::sort(others, std::greater());
    for (const auto& [speed, body] : others) {
        visit(body);
        drain();
    }
}

void Tracer::visit(std::size_t body) {
    if (std::exchange(bodies_[body].visitedAt, step()) == step())
        return;
    if (const Movement& own = movements_[body]; isSimulated(own.type) && !own.isNew && stirs(body)) {
        if (world_.def->isCaptured() && own.isDynamic())
            creditProgram(body);
        creditOnset(body);
    }
    if (impetusOf(body))
        for (const Transfer* transfer : transfers_.outOf(body))
            pass(*transfer);
}

/// At the end of the step, with that of any change of shape.
Vec3 Tracer::surfaceVelocity(std::size_t body, const Vec3& point) const {
    const Movement& own = movements_[body];
    Vec3 velocity = own.velocityAt(own.to, point);
    if (own.isReshaped && body < lastColliders_.size()) {
        const Vec3 local = own.to.pose.inverse().apply(point);
        const Vec3 way = localMove(*lastColliders_[body], *own.collider, local).apply(local) - local;
        velocity += own.to.pose.rotation * way / movements_.seconds();
    }
    return velocity;
}

void Tracer::pass(const Transfer& transfer) {
    const auto& [from, to, joint, point, recorded, twist, inferred, normal, depth, isKnown] = transfer;
    const Movement& giver = movements_[from];
    const Movement& taker = movements_[to];
    Body& books = bodies_[to];
    const auto touch = std::ranges::find(taker.partners, from, &Movement::Partner::body);
    const bool isKnock =
        joint == noIndex && (touch == taker.partners.end() || movements_.ageOf(touch->since) <= briefWhile);
    const bool isKin = impetusOf(to) && isCommonCause(impetusOf(from)->firstCause(), impetusOf(to)->firstCause());
    if (stirs(to) && books.visitedAt != step() && stirs(from))
        pending_.emplace(0, to);

    Impetus impetus =
        impetusOn(to, joint == noIndex ? Influence::Contact : Influence::Joint, world_.bodies[from], from);
    impetus.through = joint == noIndex ? noIndex : world_.joints[joint];
    impetus.step = impetus.lastStep = step();
    impetus.point = point;
    impetus.impulse = length(recorded + inferred);
    impetus.parent = impetusOf(from);

    // An overlap is parted without speed, by whichever of the two was put there.
    const std::int64_t placedAt = std::max(giver.placedAt, taker.placedAt);
    if (placedAt > 0 && depth > movements_.deepFor(from, to) / 10 &&
        (isKin || movements_.ageOf(placedAt) <= briefWhile)) {
        impetus.kind = Influence::Overlap;
        if (!isKin && giver.placedAt > taker.placedAt && taker.isDynamic()) {
            decide(impetus);
            pending_.emplace(0, to);
            return;
        }
        if (isKin && (!isKnock || movements_.ageOf(placedAt) <= 2 * briefWhile))
            return;
        impetus.kind = Influence::Contact;
    }

    const Vec3 impulse = recorded + inferred;
    std::pair<double, Vec3> best{0, Vec3(0)};
    const auto weigh = [&](const Vec3& velocity, const Vec3& spin) {
        if (const double work = dot(impulse, velocity) + dot(twist, spin); work > best.first)
            best = {work, velocity};
    };
    weigh(surfaceVelocity(from, point), giver.to.angularVelocity);
    if (giver.isDynamic())
        weigh(giver.velocityAt(starts_[from], point), starts_[from].angularVelocity);
    if (bodies_[from].passesAt == step())
        weigh(bodies_[from].passes, Vec3(0));
    const auto& [work, velocity] = best;
    if (!taker.isDynamic() || work <= (length(impulse) + length(twist) / taker.size) * taker.usualSpeed() * 1e-4)
        return;
    if (work > books.ledger.energy()) {
        books.passes = velocity;
        books.passesAt = step();
    }
    if (isKin && !isKnock && !impetusOf(to)->goesOnAs(impetus))
        books.ledger.reinforce(work);
    else
        credit(impetus, work);
    if (books.visitedAt != step())
        pending_.emplace(length(velocity), to);
}

/// A capture has no forces of its program, which is blamed for the energy that nothing else explains.
void Tracer::creditProgram(std::size_t body) {
    const Movement& own = movements_[body];
    const Ledger& ledger = bodies_[body].ledger;
    const Vec3 fall = movements_.gravityOn(body) * movements_.seconds();
    double unexplained = gainOf(movements_, body);
    for (const Transfer& transfer : transfers_.into(body)) {
        const Vec3 mean = (own.velocityAt(own.from, transfer.point) + own.velocityAt(own.to, transfer.point)) / 2.0;
        unexplained -=
            dot(transfer.impulse, mean) + dot(transfer.twist, own.from.angularVelocity + own.to.angularVelocity) / 2;
        if (transfer.from == noIndex || !impetusOf(transfer.from))
            continue;
        const Movement& giver = movements_[transfer.from];
        const auto workAt = [&](const BodyState& state) {
            return dot(transfer.inferred, giver.velocityAt(state, transfer.point));
        };
        unexplained -= std::max({workAt(giver.from), workAt(giver.to), 0.0});
    }
    if (unexplained <= std::max({ledger.energy() / 100, 2 * ledger.inflow(), own.usualEnergy() * 1e-6}))
        return;
    // Joints of unknown force pass energy back and forth, so their whole assembly must have gained it,
    // and not from a joint that snaps shut.
    const auto isUnknownJoint = [](const Transfer& one) { return one.joint != noIndex && !one.isKnown; };
    const auto isApart = [&](const Transfer& one) {
        return one.joint != noIndex && walk_.recording().jointAt(static_cast<double>(step()), one.joint).error >
                                           apartFor(movements_, walk_.def().joints[one.joint]);
    };
    if (std::ranges::any_of(transfers_.into(body), isUnknownJoint)) {
        double gain = 0;
        double energy = 0;
        for (const std::size_t part : walk_.joinedTo(body)) {
            gain += gainOf(movements_, part);
            energy += bodies_[part].ledger.energy();
        }
        if (gain <= std::max(unexplained / 4, energy / 20) || std::ranges::any_of(transfers_.into(body), isApart))
            return;
    }
    Impetus impetus = impetusOn(body, Influence::ProgramForce);
    Vec3 impulse = own.mass * (own.to.velocity - own.from.velocity - fall);
    for (const Transfer& transfer : transfers_.into(body))
        impulse -= transfer.impulse;
    impetus.impulse = length(impulse);
    credit(impetus, unexplained);
}

/// Of a body that may be starting to move with nothing to push it.
void Tracer::creditOnset(std::size_t body) {
    const Movement& own = movements_[body];
    Body& books = bodies_[body];
    const double fall =
        own.mass * dot(movements_.gravityOn(body), own.centreAt(own.to.pose) - own.centreAt(own.from.pose));
    const Vec3 gravity = movements_.gravityOn(body);
    const bool sinks =
        dot(gravity, own.to.velocity - own.from.velocity) > dot(gravity, gravity) * movements_.seconds() / 20;
    if (books.loss && books.loss->kind != Influence::Support && books.loss->step >= step() - 2 && sinks) {
        decide(*lostSupportOf(body));
        return books.loss.reset();
    }
    const bool sets = books.slowFor >= briefWhile && speedOf(body) > own.usualSpeed() * 0.003;
    if (impetusOf(body) && !sets)
        return;

    // A character has no mass to weigh causes by.
    const double leastEnergy = impetusOf(body) ? 0 : 1e-12;
    const double gain =
        own.isDynamic() ? own.kineticEnergy(own.to) - own.kineticEnergy(own.from) - books.ledger.inflow() : 0;
    for (const Transfer& transfer : transfers_.into(body)) {
        const auto isSprung = [](const JointAxis& axis) { return axis.spring.stiffness > 0; };
        const bool isSpring = transfer.joint != noIndex && gain > 2 * fall &&
                              std::ranges::any_of(walk_.def().joints[transfer.joint].rules.axes, isSprung);
        const bool isOverlap = transfer.joint == noIndex && !impetusOf(body) &&
                               transfer.depth > movements_.deepFor(body, transfer.from) / 10;
        if (!isSpring && !isOverlap)
            continue;
        Impetus impetus = isSpring ? impetusOn(body, Influence::Spring, world_.joints[transfer.joint], transfer.joint)
                                   : impetusOn(body, Influence::Overlap, world_.bodies[transfer.from], transfer.from);
        impetus.point = transfer.point;
        return credit(impetus, std::max(gain, leastEnergy));
    }
    if (const auto support = lostSupportOf(body); support && (fall > 0 || !own.isDynamic()))
        return credit(*support, std::max(fall, leastEnergy));
    if (dot(movements_.gravityOn(body), own.to.pose.position - own.from.pose.position) <= 0 && fall <= 0)
        return;
    Impetus impetus = impetusOn(body, Influence::Gravity);
    const auto change = std::ranges::find_if(
        changes_, [&](const auto& entry) { return world_.def->scripting->members[entry.first].transform == noIndex; });
    impetus.parent = change != changes_.end() && change->second->lastStep >= recentStep_ ? change->second : nullptr;
    credit(impetus, std::max(fall, leastEnergy));
}

std::optional<Impetus> Tracer::lostSupportOf(std::size_t body) {
    const auto movedAway = [&](std::size_t other) -> std::optional<Impetus> {
        const auto& parent = impetusOf(other);
        if (!parent || (parent->firstCause().kind == Influence::Gravity && bodies_[body].slowFor < briefWhile))
            return std::nullopt;
        Impetus impetus = impetusOn(body, movements_[body].isDynamic() ? Influence::Support : Influence::Carrier,
                                    world_.bodies[other], other);
        impetus.parent = parent;
        return impetus;
    };
    if (const auto& loss = bodies_[body].loss; loss && loss->step >= recentStep_) {
        const bool isJoint = loss->kind == Influence::Break;
        const std::size_t member = (isJoint ? memberOfJoint_ : memberOfBody_)[loss->source];
        if (auto impetus = loss->kind == Influence::Support ? movedAway(loss->source) : std::nullopt)
            return impetus;
        Impetus impetus =
            impetusOn(body, loss->kind, (isJoint ? world_.joints : world_.bodies)[loss->source], loss->source);
        impetus.step = impetus.lastStep = loss->step;
        impetus.parent = changeTo(member, loss->step - 2);
        if (isJoint) {
            const WorldJoint& joint = walk_.def().joints[loss->source];
            impetus.point = transfers_.anchorOf(loss->source);
            if (!impetus.parent && joint.life.end != loss->step)
                impetus.parent = impetusOf(body) ? impetusOf(body) : impetusOf(joint.a);
        }
        if (impetus.parent || loss->kind != Influence::Support)
            return impetus;
    }
    for (const Movement::Partner& partner : movements_[body].partners)
        if (auto impetus = stirs(partner.body) ? movedAway(partner.body) : std::nullopt)
            return impetus;
    for (const Transfer& transfer : transfers_.into(body))
        if (auto impetus = transfer.from != noIndex && stirs(transfer.from) ? movedAway(transfer.from) : std::nullopt)
            return impetus;
    for (const Movement::Partner& partner : movements_[body].partners)
        if (auto change = changeTo(memberOfBody_[partner.body], step() - 2)) {
            Impetus impetus = impetusOn(body, Influence::Support, world_.bodies[partner.body], partner.body);
            impetus.parent = std::move(change);
            return impetus;
        }
    return std::nullopt;
}

void Tracer::noteLosses() {
    const auto lose = [&](std::size_t body, Influence kind, std::size_t source) {
        if (body != noIndex)
            bodies_[body].loss = {kind, source, step()};
    };
    const auto loseJoint = [&](std::size_t joint) {
        for (const std::size_t body : {walk_.def().joints[joint].a, walk_.def().joints[joint].b})
            lose(body, Influence::Break, joint);
    };
    for (std::size_t joint = 0; joint < walk_.def().joints.size(); ++joint)
        if (walk_.def().joints[joint].life.end == step())
            loseJoint(joint);
    for (const Event& event : walk_.events()) {
        if (event.type == EventType::JointBreak)
            loseJoint(event.a);
        if (event.type != EventType::ContactEnd)
            continue;
        for (const auto& [body, other] : {std::pair(event.a, event.b), std::pair(event.b, event.a)}) {
            if (walk_.typeOf(other) != BodyType::None) {
                lose(body, Influence::Support, other);
                continue;
            }
            // What vanishes as it hits has held nothing up.
            const auto touch = std::ranges::find(movements_[body].partners, other, &Movement::Partner::body);
            if (touch != movements_[body].partners.end() && movements_.ageOf(touch->since) > briefWhile)
                lose(body, Influence::Removal, other);
        }
    }
}

} // namespace orrery
