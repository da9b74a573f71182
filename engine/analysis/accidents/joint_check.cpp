#include "engine/analysis/accidents/joint_check.h"

#include <utility>

namespace orrery {
namespace {

constexpr double readingInterval = 0.03;
constexpr double longestClosing = 1; // Seconds.

} // namespace

double apartFor(const Movements& movements, const WorldJoint& joint) {
    const auto sizeOf = [&](std::size_t body) {
        return body != noIndex && movements[body].isDynamic() ? movements[body].size : infinity;
    };
    return std::max(std::min(sizeOf(joint.a), sizeOf(joint.b)) / 10, movements.leastGap());
}

void JointCheck::check(const Movements& movements, Accidents& accidents) {
    const WorldWalk& walk = movements.walk();
    if (movements.ageOf(checkedAt_) < readingInterval)
        return;
    const std::int64_t before = std::exchange(checkedAt_, walk.step());
    for (std::size_t index = 0; index < walk.def().joints.size(); ++index) {
        const WorldJoint& joint = walk.def().joints[index];
        const double apart = apartFor(movements, joint);
        const double error = walk.holds(index) && apart < infinity
                                 ? walk.recording().jointAt(static_cast<double>(walk.step()), index).error
                                 : 0;
        if (!(error > apart)) {
            gaps_.erase(index);
            continue;
        }
        const auto [entry, isNew] =
            gaps_.try_emplace(index, Gap{.since = walk.step(), .isClosing = joint.life.first >= before});
        Gap& gap = entry->second;
        if (error > gap.widest) {
            gap.isClosing = gap.isClosing && isNew;
            gap.widest = error;
            gap.worstStep = walk.step();
        }
        const double seconds = movements.ageOf(gap.since);
        const bool isTorn =
            gap.assembly != noIndex || error > 10 * apart || movements.hasLasted(gap.since, error > 3 * apart);
        if (gap.isClosing ? seconds < longestClosing : !isTorn)
            continue;
        const std::size_t loose = movements[joint.a].isDynamic() ? joint.a : joint.b;
        if (gap.assembly == noIndex)
            gap.assembly = *walk.joinedTo(loose).begin();
        accidents.note({.kind = ProblemKind::JointApart,
                        .subject = index,
                        .other = loose,
                        .step = gap.since,
                        .worstStep = gap.worstStep,
                        .severity = gap.widest / apart,
                        .figures = {gap.widest, seconds + movements.ageOf(before)}},
                       gap.assembly);
    }
}

} // namespace orrery
