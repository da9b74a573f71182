#include "engine/capture/cast_states.h"

namespace orrery::captured {

void CastStates::seek(double step) {
    step_ = static_cast<std::int64_t>(step);
    fraction_ = step - static_cast<double>(step_);
    from_ = earlier_.at(step_);
    if (fraction_ > 0)
        to_ = later_.at(step_ + 1);
}

BodyState CastStates::stateOf(std::size_t body) const {
    const BodyState from = from_[body].state();
    if (fraction_ == 0 || !cast_->bodies[body].life.contains(step_ + 1) || to_[body].isLost())
        return from;
    const BodyState to = to_[body].state();
    const auto blend = [&](const Vec3& a, const Vec3& b) { return a + (b - a) * fraction_; };
    const Quat& turn = from.pose.rotation;
    return {{blend(from.pose.position, to.pose.position),
             turn == to.pose.rotation ? turn : slerp(turn, to.pose.rotation, fraction_)},
            blend(from.velocity, to.velocity),
            blend(from.angularVelocity, to.angularVelocity),
            from.sleeping && to.sleeping};
}

} // namespace orrery::captured
