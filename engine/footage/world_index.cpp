#include "engine/footage/world_index.h"

#include "engine/footage/format/limits.h"

#include <utility>

namespace orrery::captured {
namespace {

/// A reel ends once reading it takes this many times the rows of its opening. So a seek reads about so many whole
/// steps, and the openings take that share of the file's states in memory.
constexpr std::size_t stepsInAReel = 48;
constexpr std::size_t rowsLikeAMessage = 16;
constexpr std::size_t leastWorkOfAReel = 8192;

void spend(std::size_t& used, std::size_t count, std::size_t limit, std::string_view what) {
    if (used + count > limit)
        throw Unreadable("it has more than {} {}", limit, what);
    used += count;
}

bool isTeleport(const StateRow& from, const StateRow& to, const Vec3& centre, double seconds) {
    constexpr double leastLeap = 0.25; // More than an engine moves a body to part it from another.
    const auto fastest = [&](const StateRow& row) { return length(row.velocity) + length(row.spin) * length(centre); };
    const double moved = distance(from.position, to.position);
    return moved > leastLeap && moved > leastLeap + 2 * seconds * std::max(fastest(from), fastest(to));
}

} // namespace

void Allowance::takeNodes(std::size_t count) {
    spend(nodes_, count, mostNodes, "bodies, joints and parts of shapes");
}

void Allowance::takeVertices(std::size_t count) {
    spend(vertices_, count, mostVertices, "vertices");
}

void Allowance::takeStep() {
    spend(steps_, 1, mostSteps, "steps");
}

void Allowance::takeChange() {
    spend(changes_, 1, mostChanges, "changes to bodies, joints and worlds");
}

bool Allowance::takeTeleport() {
    return ++teleports_ <= mostChanges;
}

WorldIndex::WorldIndex(WorldInfo info, Allowance& allowance) : allowance_(allowance) {
    cast_.world.versions.push_back({0, std::make_shared<const WorldInfo>(std::move(info))});
}

/// What is said before a thing starts, or twice in one step, takes the place of what was said before.
template <class Info>
void WorldIndex::addVersion(History<Info>& history, Info info, std::int64_t firstStep) {
    sharedCast_.reset();
    if (!history.versions.empty() && firstStep < step() && history.versions.back().step < step())
        allowance_.takeChange();
    else if (!history.versions.empty())
        history.versions.pop_back();
    history.versions.push_back({step(), std::make_shared<const Info>(std::move(info))});
}

void WorldIndex::change(WorldInfo info) {
    WorldInfo changed = cast_.world.last();
    changed.gravity = info.gravity;
    changed.layerNames = std::move(info.layerNames);
    changed.missing = std::move(info.missing);
    addVersion(cast_.world, std::move(changed), 0);
}

void WorldIndex::describe(BodyInfo info) {
    const auto known = bodyNumbers_.find(info.id);
    const BodyInfo* earlier = known == bodyNumbers_.end() ? nullptr : &cast_.bodies[known->second].last();
    if (!earlier || earlier->shape != info.shape || earlier->scale != info.scale)
        allowance_.takeNodes(info.shape ? info.shape->nodeCount : 1);
    if (!earlier) {
        allowance_.takeNodes(info.group.size() / 4); // Folders are mostly shared.
        bodyNumbers_.emplace(info.id, cast_.bodies.size());
        cast_.bodies.emplace_back();
        states_.push_back({info.id});
    }
    Body& body = cast_.bodies[bodyNumber(info.id)];
    body.moves |= info.type != BodyType::Static;
    addVersion(body, std::move(info), body.life.first);
}

void WorldIndex::describe(JointInfo info) {
    const std::size_t a = bodyNumber(info.a);
    if (info.b != 0 && bodyNumber(info.b) == a)
        throw Unreadable("joint {} joins a body to itself", info.id);
    if (!jointNumbers_.contains(info.id)) {
        allowance_.takeNodes(1);
        jointNumbers_.emplace(info.id, cast_.joints.size());
        jointsAt_.insert({{info.a, cast_.joints.size()}, {info.b, cast_.joints.size()}});
        startingJoints_.insert(cast_.joints.size());
        cast_.joints.emplace_back();
    }
    Joint& joint = cast_.joints[jointNumbers_.at(info.id)];
    if (!joint.versions.empty() && (joint.last().a != info.a || joint.last().b != info.b))
        throw Unreadable("joint {} is given other bodies", info.id);
    addVersion(joint, std::move(info), joint.life.first);
}

void WorldIndex::removeBody(Id id) {
    if (!leavingBodies_.insert(bodyNumber(id)).second)
        return;
    for (auto [entry, end] = jointsAt_.equal_range(id); entry != end; ++entry)
        leavingJoints_.insert(entry->second);
}

void WorldIndex::removeJoint(Id id) {
    const auto found = jointNumbers_.find(id);
    if (found == jointNumbers_.end())
        throw Unreadable("joint {} is removed before it is described", id);
    leavingJoints_.insert(found->second);
}

std::size_t WorldIndex::bodyNumber(Id id) const {
    const auto found = bodyNumbers_.find(id);
    if (found == bodyNumbers_.end())
        throw Unreadable("body {} is used before it is described", id);
    return found->second;
}

void WorldIndex::addStep(double length, Reel::StepMessage message, ByteSpan states) {
    if (!(length == 0 || (length >= 1e-12 && length <= 1e6)))
        throw Unreadable("a step lasts {} s", length);
    allowance_.takeStep();
    if (length > 0)
        beginStep(length);
    message.step = step();
    reel_.messages.push_back(message);
    work_ += message.stateCount + rowsLikeAMessage;
    for (Wire wire(states); wire.left() > 0;)
        take(wire.raw<StateRow>(), length);
}

void WorldIndex::addNote(const Message& message) {
    if (!reel_.notes.empty() && reel_.notes.back().step == step() && reel_.notes.back().end == message.start()) {
        reel_.notes.back().end = message.end();
        return;
    }
    if (!reel_.notes.empty() && reel_.notes.back().step == step())
        allowance_.takeStep(); // It costs as much to keep.
    reel_.notes.push_back({step(), message.start(), message.end()});
}

void WorldIndex::startJoints() {
    for (const std::size_t number : startingJoints_) {
        Joint& joint = cast_.joints[number];
        const std::size_t a = bodyNumber(joint.last().a);
        const std::size_t b = joint.last().b == 0 ? a : bodyNumber(joint.last().b);
        if (!cast_.bodies[a].life.contains(step()) || !cast_.bodies[b].life.contains(step()))
            continue;
        const Pose ofA = states_[a].pose();
        const Pose ofB = b == a ? Pose() : states_[b].pose();
        if (std::exchange(joint.life.first, step()) != step() || joint.startOfA != ofA || joint.startOfB != ofB)
            sharedCast_.reset();
        joint.startOfA = ofA;
        joint.startOfB = ofB;
    }
}

void WorldIndex::beginStep(double length) {
    startJoints();
    std::erase_if(startingJoints_, [&](std::size_t number) {
        return cast_.joints[number].life.first != neverStep || leavingJoints_.contains(number);
    });
    clock_.append(length);
    if (step() == 1 || !leavingBodies_.empty() || !leavingJoints_.empty())
        sharedCast_.reset();
    if (step() == 1)
        cast_.firstRate = clock_.stepsPerSecond();
    for (const std::size_t number : std::exchange(leavingBodies_, {}))
        cast_.bodies[number].life.end = std::min(cast_.bodies[number].life.end, step());
    for (const std::size_t number : std::exchange(leavingJoints_, {}))
        cast_.joints[number].life.end = std::min(cast_.joints[number].life.end, step());
    if (work_ > std::max({stepsInAReel * reel_.opening.size(), states_.size(), leastWorkOfAReel}))
        beginReel();
}

void WorldIndex::beginReel() {
    reel_.messages.shrink_to_fit();
    reels_.push_back(std::make_shared<const Reel>(std::exchange(reel_, {step()})));
    work_ = 0;
    for (std::size_t number = 0; number < states_.size(); ++number)
        if (cast_.bodies[number].moves && cast_.bodies[number].life.contains(step()))
            reel_.opening.push_back(states_[number]);
    reel_.opening.shrink_to_fit();
}

void WorldIndex::take(const StateRow& row, double length) {
    const auto found = bodyNumbers_.find(row.body);
    if (found == bodyNumbers_.end() || cast_.bodies[found->second].life.end <= step())
        return;
    Body& body = cast_.bodies[found->second];
    StateRow& now = states_[found->second];
    const StateRow before = now;
    now.follow(row, unit());

    const bool isNew = body.life.first >= step();
    if (isNew) {
        body.life.first = step();
        body.start = now.pose();
        sharedCast_.reset();
    }
    const bool wasLost = !body.lost.empty() && body.lost.back().end == neverStep;
    if (now.isLost() != wasLost) {
        allowance_.takeChange();
        if (wasLost)
            body.lost.back().end = step();
        else
            body.lost.push_back({step()});
        sharedCast_.reset();
    }
    if (!body.moves && (now.velocity != Vec3f(0) || now.spin != Vec3f(0) || now.pose() != body.start)) {
        body.moves = true;
        sharedCast_.reset();
    }
    if (!isNew && body.last().type == BodyType::Dynamic && isTeleport(before, now, body.last().centre, length) &&
        allowance_.takeTeleport())
        reel_.teleports.push_back({step(), row.body});
}

WorldFootage WorldIndex::footage() {
    startJoints();
    if (!sharedCast_)
        sharedCast_ = std::make_shared<const Cast>(cast_);
    WorldFootage footage{.cast = sharedCast_, .clock = std::make_shared<const StepClock>(clock_), .reels = reels_};
    footage.reels.push_back(std::make_shared<const Reel>(reel_));
    return footage;
}

} // namespace orrery::captured
