#include "engine/analysis/world_walk.h"

namespace orrery {

void WorldWalk::begin() {
    colliders_ = recording_.colliders();
    now_.resize(spec_.bodies.size());
    isBroken_.resize(spec_.joints.size());
    for (std::size_t index = 0; index < spec_.joints.size(); ++index)
        if (const JointSpec& joint = spec_.joints[index]; !spec_.nodeOf(joint).get(attr::jointCollides))
            jointsThatExempt_.emplace(std::minmax(joint.a, joint.b), index);
}

void WorldWalk::next() {
    if (++step_ == 0)
        begin();
    before_ = now_;
    const auto frame = recording_.frame(step_);
    for (std::size_t index = 0; index < now_.size(); ++index) {
        const BodySpec& body = spec_.bodies[index];
        const BodyType type = now_[index].type = spec_.typeAt(body, step_);
        if (type == BodyType::None || (type == BodyType::Static && before_[index].type == type))
            continue;
        now_[index].pose = isSimulated(index) ? (*frame)[body.slot].value_or(BodyState()).pose
                                              : spec_.place(body.link, spec_.timeOf(step_), *frame).pose;
    }
    events_ = recording_.events(step_, step_);
    for (const Event& event : events_)
        if (event.type == EventType::JointBreak)
            isBroken_[event.a] = true;
}

bool WorldWalk::canCollide(std::size_t a, std::size_t b) const {
    const bool areBothCharacters = typeOf(a) == BodyType::Character && typeOf(b) == BodyType::Character;
    if (!(isSimulated(a) || isSimulated(b)) || areBothCharacters || spec_.bodies[a].properties.trigger ||
        spec_.bodies[b].properties.trigger || !now().canMeet(a, b))
        return false;
    const auto [first, end] = jointsThatExempt_.equal_range(std::minmax(a, b));
    return std::none_of(first, end, [&](const auto& joint) { return holds(joint.second); });
}

} // namespace orrery
