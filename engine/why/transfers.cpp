#include "engine/why/transfers.h"

namespace orrery {

void Transfers::update(std::span<const BodyState> starts) {
    byReceiver_.clear();
    byGiver_.clear();
    if (movements_.moved().empty())
        return;
    if (std::ranges::any_of(movements_.moved(), [&](std::size_t body) { return !movements_[body].partners.empty(); }))
        addContacts();
    addJoints();
    std::ranges::stable_sort(byReceiver_, {}, &Transfer::to);
    for (auto first = byReceiver_.begin(); first != byReceiver_.end();) {
        const auto end =
            std::find_if(first, byReceiver_.end(), [&](const Transfer& one) { return one.to != first->to; });
        infer({first, end}, starts[first->to]);
        first = end;
    }
    for (const Transfer& transfer : byReceiver_)
        byGiver_.push_back(&transfer);
    std::ranges::stable_sort(byGiver_, {}, &Transfer::from);
}

std::span<const Transfer> Transfers::into(std::size_t body) const {
    return std::ranges::equal_range(byReceiver_, body, {}, &Transfer::to);
}

std::span<const Transfer* const> Transfers::outOf(std::size_t body) const {
    return std::ranges::equal_range(byGiver_, body, {}, &Transfer::from);
}

void Transfers::addContacts() {
    std::vector<Contact> contacts = replay_.at(walk_.recording(), walk_.step());
    std::erase_if(contacts, [&](const Contact& one) {
        return movements_[one.a].to.sleeping &&
               (movements_[one.b].to.sleeping || movements_[one.b].type == BodyType::Static);
    });
    for (Contact& contact : contacts)
        if (contact.a > contact.b)
            contact = {contact.b, contact.a, contact.point, -contact.normal, contact.gap, contact.impulse};
    const auto pairOf = [](const Contact& one) { return std::pair(one.a, one.b); };
    if (!std::ranges::is_sorted(contacts, {}, pairOf))
        std::ranges::stable_sort(contacts, {}, pairOf);
    for (auto next = contacts.begin(); next != contacts.end();) {
        Transfer sum{.from = next->b, .to = next->a, .point = next->point, .normal = next->normal};
        double total = 0;
        for (; next != contacts.end() && next->a == sum.to && next->b == sum.from; ++next) {
            sum.impulse += next->normal * next->impulse;
            sum.depth = std::max(sum.depth, -next->gap);
            if (next->impulse > 0)
                sum.point = mix(sum.point, next->point, next->impulse / (total += next->impulse));
        }
        if (length(sum.impulse) > 0)
            sum.normal = normalize(sum.impulse);
        if (walk_.isSimulated(sum.to))
            byReceiver_.push_back(sum);
        if (walk_.isSimulated(sum.from))
            byReceiver_.push_back({.from = sum.to,
                                   .to = sum.from,
                                   .point = sum.point,
                                   .impulse = -sum.impulse,
                                   .normal = -sum.normal,
                                   .depth = sum.depth});
    }
}

Vec3 Transfers::anchorOf(std::size_t joint) {
    const WorldJoint& def = walk_.def().joints[joint];
    const auto [anchor, isNew] = anchors_.try_emplace(joint);
    if (isNew)
        anchor->second = walk_.def().jointAt(def, *walk_.recording().frame(def.life.first)).inA.position;
    return movements_[def.a].to.pose.apply(anchor->second);
}

void Transfers::addJoints() {
    const auto moves = [&](std::size_t body) { return body != noIndex && movements_[body].moves(); };
    const auto isDynamic = [&](std::size_t body) { return body != noIndex && movements_[body].isDynamic(); };
    for (std::size_t index = 0; index < walk_.def().joints.size(); ++index) {
        const WorldJoint& joint = walk_.def().joints[index];
        if (!walk_.holds(index) || joint.life.first == walk_.step() || !(moves(joint.a) || moves(joint.b)))
            continue;
        const JointState state = walk_.recording().jointAt(static_cast<double>(walk_.step()), index);
        const Vec3 impulse = Vec3(state.force) * movements_.seconds();
        const Vec3 twist = Vec3(state.torque) * movements_.seconds();
        const bool isKnown = isFinite(impulse);
        const auto add = [&](std::size_t from, std::size_t to, double sign) {
            if (isDynamic(to))
                byReceiver_.push_back({.from = from,
                                       .to = to,
                                       .joint = index,
                                       .point = anchorOf(index),
                                       .impulse = isKnown ? sign * impulse : Vec3(0),
                                       .twist = isFinite(twist) ? sign * twist : Vec3(0),
                                       .isKnown = isKnown});
        };
        add(joint.b, joint.a, 1);
        add(joint.a, joint.b, -1);
    }
}

void Transfers::infer(std::span<Transfer> received, const BodyState& start) const {
    const std::size_t body = received.front().to;
    const Movement& own = movements_[body];
    Vec3 rest = own.mass * (own.to.velocity - start.velocity - movements_.gravityOn(body) * movements_.seconds());
    double load = 0;
    for (const Transfer& transfer : received) {
        rest -= transfer.impulse;
        load += transfer.joint == noIndex ? length(transfer.impulse) : 0;
    }
    for (Transfer& transfer : received) {
        if (transfer.joint != noIndex) {
            transfer.inferred = transfer.isKnown ? Vec3(0) : rest;
        } else if (load > 0) {
            transfer.inferred = (rest - transfer.normal * dot(rest, transfer.normal)) * length(transfer.impulse) / load;
        } else if (walk_.def().isCaptured() && dot(rest, transfer.normal) > 0) {
            transfer.inferred = rest;
            transfer.isKnown = false;
        }
    }
}

} // namespace orrery
