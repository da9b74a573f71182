#include "engine/analysis/world_walk.h"

#include "engine/world/reshaping.h"
#include "engine/world/scripts/script_step.h"
#include "engine/world/scripts/scripting.h"

#include <utility>

namespace orrery {

double travelBetween(const Collider& collider, const Pose& from, const Pose& to) {
    if (from == to)
        return 0;
    const Bounds& bounds = collider.bounds;
    const Quat turn = to.rotation * conjugate(from.rotation);
    const double reach = bounds.isEmpty() ? 0 : length(bounds.centre()) + bounds.radius();
    return distance(from.position, to.position) + 2 * length(Vec3(turn.x, turn.y, turn.z)) * reach;
}

void WorldWalk::begin() {
    colliders_ = recording_.colliders();
    now_.resize(def_.bodies.size());
    typeSince_.resize(def_.bodies.size());
    isBroken_.resize(def_.joints.size());
    for (std::size_t index = 0; index < def_.joints.size(); ++index) {
        const WorldJoint& joint = def_.joints[index];
        jointsAt_.insert({{joint.a, index}, {joint.b, index}});
        if (!joint.rules.collides)
            jointsThatExempt_.emplace(std::minmax(joint.a, joint.b), index);
    }
}

bool WorldWalk::updateType(std::size_t body) {
    const BodyType type = def_.typeAt(def_.bodies[body], step_);
    if (std::exchange(now_[body].type, type) == type)
        return false;
    typeSince_[body] = step_;
    return true;
}

void WorldWalk::next() {
    if (++step_ == 0)
        begin();
    before_ = now_;
    colliders_ = collidersAt(def_, colliders_, def_.timeOf(step_));
    frame_ = recording_.frame(step_);
    for (std::size_t index = 0; index < now_.size(); ++index) {
        const BodyDef& body = def_.bodies[index];
        const bool isNew = updateType(index);
        if (typeOf(index) == BodyType::None || (typeOf(index) == BodyType::Static && !isNew))
            continue;
        now_[index].pose = isSimulated(index) ? frame()[body.slot].value_or(BodyState()).pose
                                              : def_.place(body.transform, def_.timeOf(step_), frame()).pose;
        if (const auto landing = typeOf(index) == BodyType::Kinematic && step_ > 0
                                     ? jumps_.landingOf(now(), index, before_[index].pose, frame())
                                     : std::nullopt)
            before_[index].pose = *landing;
    }
    jumps_.finishStep();
    events_ = recording_.events(step_, step_);
    for (const Event& event : events_)
        if (event.type == EventType::JointBreak)
            isBroken_[event.a] = true;
}

void WorldWalk::obeyScripts() {
    const auto scripts = recording_.scripts(step_ + 1);
    if (!scripts)
        return;
    Frame frame = *frame_;
    const auto place = [&](std::size_t body) {
        now_[body].pose = def_.place(def_.bodies[body].transform, def_.timeOf(step_), frame).pose;
    };
    for (const ScriptCommand& given : scripts->commands) {
        jumps_.notice(def_, given);
        if (const auto* teleport = std::get_if<command::Teleport>(&given)) {
            now_[teleport->body].pose = teleport->pose;
            frame[def_.bodies[teleport->body].slot] = {teleport->pose};
        } else if (const auto* ignore = std::get_if<std::shared_ptr<const command::IgnoreLayers>>(&given)) {
            altered_.setLayers((*ignore)->layers);
        } else if (const auto* change = std::get_if<command::Alter>(&given)) {
            altered_.apply(*change);
            if (change->property != Property::BodyType)
                continue;
            const std::size_t body = def_.scripting->members[change->member].body;
            frame[def_.bodies[body].slot].reset();
            updateType(body);
            place(body);
        }
    }
    // Any other body that a script has moved sweeps there during the step.
    for (std::size_t body = 0; body < now_.size(); ++body)
        if (def_.bodies[body].life.first == step_ && typeOf(body) != BodyType::None && !isSimulated(body))
            place(body);
}

double WorldWalk::travelOf(std::size_t body) const {
    const bool existed = before_[body].type != BodyType::None && typeOf(body) != BodyType::None;
    return existed ? travelBetween(colliderOf(body), before_[body].pose, now_[body].pose) : 0;
}

std::vector<std::size_t> WorldWalk::partnersOf(std::size_t body) const {
    std::vector<std::size_t> partners;
    for (auto [entry, end] = jointsAt_.equal_range(body); entry != end; ++entry)
        if (const WorldJoint& joint = def_.joints[entry->second]; holds(entry->second))
            partners.push_back(joint.a == body ? joint.b : joint.a);
    return partners;
}

std::set<std::size_t> WorldWalk::joinedTo(std::size_t body, std::size_t barrier) const {
    std::set<std::size_t> found{body};
    for (std::vector pending{body}; !pending.empty();) {
        const std::vector<std::size_t> partners = partnersOf(pending.back());
        pending.pop_back();
        for (const std::size_t other : partners)
            if (other != noIndex && other != barrier && typeOf(other) == BodyType::Dynamic &&
                found.insert(other).second)
                pending.push_back(other);
    }
    return found;
}

bool WorldWalk::canCollide(std::size_t a, std::size_t b) const {
    if (!(isSimulated(a) || isSimulated(b)) || def_.bodies[a].properties.trigger || def_.bodies[b].properties.trigger ||
        !now().canMeet(a, b))
        return false;
    const auto [first, end] = jointsThatExempt_.equal_range(std::minmax(a, b));
    return std::none_of(first, end, [&](const auto& joint) { return holds(joint.second); });
}

} // namespace orrery
