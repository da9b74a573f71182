#include "engine/analysis/accidents/rest_check.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::size_t secondsOfUnrest = 4;
/// Radians a second. What rocks more slowly than this is not trembling.
constexpr double slowestTremor = 30;
/// Of its size, in a second. Less cannot be seen, and many engines put nothing to sleep.
constexpr double leastShare = 0.03;

} // namespace

void RestCheck::check(const Movements& movements, const Clusters& clusters) {
    const std::int64_t step = movements.walk().step();
    watches_.resize(movements.walk().bodyCount());
    const auto isUnderWay = [&](std::size_t body) {
        const Movement& own = movements[body];
        Watch& watch = watches_[body];
        if (travelBetween(*own.collider, watch.spot, own.to.pose) > own.size / 4)
            watch = {.spot = own.to.pose, .leftAt = step};
        return movements.ageOf(watch.leftAt) < 1;
    };
    for (const auto& [bodies, isDriven] : clusters.all()) {
        const bool isDisturbed = std::ranges::count_if(bodies, isUnderWay) > 0 || isDriven;
        for (const std::size_t body : bodies) {
            const Movement& own = movements[body];
            Watch& watch = watches_[body];
            if (isDisturbed || movements.ageOf(watch.until) > 0.25)
                watch = {.spot = watch.spot, .leftAt = watch.leftAt, .since = step};
            watch.until = step;
            watch.hasTouched = watch.hasTouched || !own.partners.empty();
            const auto second = static_cast<std::size_t>(movements.ageOf(watch.since));
            Tremor& tremor = watch.tremors[second % watch.tremors.size()];
            if (std::exchange(watch.second, second) != second)
                tremor = {};
            const Quat turn = own.to.pose.rotation * conjugate(own.from.pose.rotation);
            const std::array stride{own.to.pose.position - own.from.pose.position,
                                    Vec3(turn.x, turn.y, turn.z) * std::copysign(own.size, turn.w)};
            tremor.way += length(stride[0]) + length(stride[1]);
            tremor.change += distance(stride[0], watch.stride[0]) + distance(stride[1], watch.stride[1]);
            watch.stride = stride;
        }
    }
}

void RestCheck::finish(const Movements& movements, const Clusters& clusters, Accidents& accidents) const {
    const WorldWalk& walk = movements.walk();
    for (const Clusters::Cluster& cluster : clusters.all()) {
        Accident worst{.kind = ProblemKind::Restless, .worstStep = walk.step()};
        double count = 0;
        bool touches = false;
        for (const std::size_t body : cluster.bodies) {
            const Watch& watch = watches_[body];
            touches = touches || watch.hasTouched;
            if (watch.second < secondsOfUnrest)
                continue;
            const Tremor& first = watch.tremors[(watch.second - secondsOfUnrest) % watch.tremors.size()];
            const Tremor& last = watch.tremors[(watch.second - 1) % watch.tremors.size()];
            const double severity = last.way / (leastShare * movements[body].size);
            if (severity < 1 || last.way < 0.7 * first.way ||
                last.change < last.way * std::min(slowestTremor * movements.seconds(), 0.5))
                continue;
            ++count;
            if (severity > worst.severity) {
                worst.subject = body;
                worst.step = watch.since;
                worst.severity = severity;
                worst.figures[0] = last.way;
            }
        }
        worst.figures[1] = count;
        if (count > 0 && touches)
            accidents.note(worst);
    }
}

} // namespace orrery
