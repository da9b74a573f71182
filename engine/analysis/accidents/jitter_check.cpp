#include "engine/analysis/accidents/jitter_check.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::int64_t longestSwing = 2; // Steps.
constexpr double shortestJitter = 0.5;   // Seconds.
constexpr int fewestSwings = 12;
/// Radians a step. The parts of a body that spins faster seem to go back and forth.
constexpr double fastestClearTurn = 0.7;

} // namespace

void JitterCheck::check(const Movements& movements, Accidents& accidents) {
    const WorldWalk& walk = movements.walk();
    const std::int64_t step = walk.step();
    watches_.resize(walk.bodyCount());
    for (const std::size_t body : movements.moved()) {
        const Movement& own = movements[body];
        if (!isSimulated(own.type) || own.collider->parts.empty())
            continue;
        Watch& watch = watches_[body];
        const double seconds = movements.seconds();
        const bool spins = dot(own.from.angularVelocity, own.to.angularVelocity) * seconds * seconds >
                           fastestClearTurn * fastestClearTurn;
        const Quat turn = own.to.pose.rotation * conjugate(own.was.rotation);
        const std::array ways{own.centreAt(own.to.pose) - own.centreAt(own.was),
                              Vec3(turn.x, turn.y, turn.z) * std::copysign(own.size, turn.w)};
        const double loud = own.usualSpeed() / 20;
        for (std::size_t axis = 0; axis < watch.axes.size(); ++axis) {
            Shaking& shaking = watch.axes[axis];
            const double speed = ways[axis / 3][static_cast<int>(axis % 3)] / seconds;
            if (speed * shaking.speed >= 0) {
                shaking.speed = std::abs(speed) > std::abs(shaking.speed) ? speed : shaking.speed;
                continue;
            }
            const double peak = std::abs(std::exchange(shaking.speed, speed));
            const bool isShort = step - std::exchange(shaking.swingSince, step) <= longestSwing && !spins;
            if (!isShort)
                shaking.since = step;
            if (!isShort || peak < loud) {
                shaking.loudSince = step;
                shaking.loudSwings = 0;
                continue;
            }
            const double lasted = movements.ageOf(shaking.loudSince);
            if (++shaking.loudSwings < fewestSwings || (lasted < shortestJitter && peak < 10 * loud))
                continue;
            if (watch.assembly == noIndex)
                watch.assembly = *walk.joinedTo(body).begin();
            accidents.note({.kind = ProblemKind::Jitter,
                            .subject = body,
                            .step = shaking.since,
                            .worstStep = step,
                            .severity = std::max(peak, std::abs(speed)) / loud,
                            .figures = {std::max(peak, std::abs(speed)), shaking.loudSwings / lasted / 2}},
                           watch.assembly);
        }
    }
}

} // namespace orrery
