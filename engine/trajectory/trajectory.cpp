#include "engine/trajectory/trajectory.h"

#include "engine/authoring/posing/poses.h"
#include "engine/core/text.h"
#include "engine/scene/joint_kinds.h"
#include "engine/trajectory/joint_names.h"

namespace orrery {
namespace {

Range spanOf(const Trajectory::Course& course) {
    const auto [least, most] = std::ranges::minmax(course.samples, {}, &Trajectory::Sample::value);
    return {least.value, most.value};
}

/// Give or take rounding, and a real joint's overshoot.
bool keepsWithinLimits(const Trajectory::Course& course, double scale) {
    const Range span = spanOf(course);
    const double margin = (course.limits.max - course.limits.min) / 500;
    return span.min * scale >= course.limits.min - margin && span.max * scale <= course.limits.max + margin;
}

} // namespace

std::string UnitGuess::describe() const {
    return fmt::format("its angles have no unit, and run from {} to {}", formatNumber(range.min, 3),
                       formatNumber(range.max, 3));
}

UnitGuess guessAngleUnit(const Trajectory& trajectory) {
    constexpr double oneTurn = 6.4; // In radians, and a little more.
    Range all{infinity, -infinity};
    double largest = 0;
    double largestLimited = 0;
    bool suitsRadians = true;
    bool hasFractions = false;
    for (const Trajectory::Course& course : trajectory.courses) {
        if (!course.lacksUnit)
            continue;
        const Range span = spanOf(course);
        const double size = std::max(-span.min, span.max);
        const bool fitsAsRadians = keepsWithinLimits(course, glm::degrees(1.0));
        all = {std::min(all.min, span.min), std::max(all.max, span.max)};
        largest = std::max(largest, size);
        if (course.limits.max != infinity && (size <= oneTurn || !fitsAsRadians))
            largestLimited = std::max(largestLimited, size);
        suitsRadians &= fitsAsRadians;
        hasFractions |= std::ranges::any_of(
            course.samples, [](const Trajectory::Sample& sample) { return sample.value != std::round(sample.value); });
    }
    if (largest == 0 || largestLimited > oneTurn)
        return {};
    if (largest > oneTurn && largestLimited == 0)
        return {AngleUnit::Degrees, UnitGuess::Certainty::Likely, all};
    return {suitsRadians && hasFractions ? AngleUnit::Radians : AngleUnit::Degrees, UnitGuess::Certainty::Open, all};
}

Result<Scene> applyTrajectory(std::span<const Mechanism> mechanisms, const Trajectory& trajectory, AngleUnit unit,
                              Warnings& warnings) {
    std::map<NodeId, NamedJoint> joints;
    for (const Mechanism& mechanism : mechanisms)
        for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis)
            joints.emplace(mechanism.jointOf(axis).id, NamedJoint{&mechanism, axis});
    if (trajectory.courses.empty() || std::ranges::any_of(trajectory.courses, [&](const Trajectory::Course& course) {
            return !joints.contains(course.joint);
        }))
        return fail("its joints are no longer in the scene");

    SceneBuilder draft(mechanisms.front().scene());
    std::vector<std::string> straying;
    for (const Trajectory::Course& course : trajectory.courses) {
        const NamedJoint& named = joints.at(course.joint);
        const double scale = course.lacksUnit && unit == AngleUnit::Radians ? glm::degrees(1.0) : 1;
        std::vector<Key> keys;
        keys.reserve(course.samples.size());
        for (const auto& [time, value] : course.samples)
            keys.push_back({time, value * scale});
        setJointStart(draft, *named.mechanism, named.axis, named.rules().clamped(course.samples.front().value * scale));
        Node& joint = draft.edit(course.joint);
        const Attribute<double>& target = axisAttributesOf(joint).target;
        joint.editTrack(target) = {&target, std::move(keys)};
        joint.set(attr::jointServo, true);
        extendTimeline(draft, course.samples.back().time);
        if (!keepsWithinLimits(course, scale))
            straying.push_back(joint.name);
    }
    warnings.insert(warnings.end(), trajectory.warnings.begin(), trajectory.warnings.end());
    if (!straying.empty())
        warnings.push_back(fmt::format("it goes past the limits of {}", listOfNames(straying)));
    return draft.freeze();
}

} // namespace orrery
