#include "engine/physics/joint_geometry.h"

#include "engine/core/portable_math.h"

#include <algorithm>
#include <numbers>

namespace orrery {
namespace {

/// Three angles, and the directions that measure them in the second frame.
struct Angles {
    Vec3 values{0};
    Mat3 directions{1};
};

double angleOf(double y, double x) {
    return glm::radians(portable::atan2Degrees(y, x));
}

/// For X and Y that stay near zero.
Angles twistOf(const Quat& turn) {
    const Vec3 axis = turn * unitAxis(2);
    return {{-axis.y, axis.x, 2 * angleOf(turn.z, turn.w)},
            {unitAxis(0), unitAxis(1), (axis + unitAxis(2)) / std::max(1 + axis.z, 0.1)}};
}

Angles swingAndTwistOf(const Quat& turn, bool twistsFreely) {
    const Vec3 axis = turn * unitAxis(2);
    const double sine = length(Vec2(turn.x, turn.y)); // These two are of half the swing.
    const double cosine = length(Vec2(turn.z, turn.w));
    const double lean = length(Vec2(axis));
    const Vec3 pivot = lean > 1e-9 ? Vec3(-axis.y, axis.x, 0) / lean : unitAxis(0);
    const Vec3 halfway = cosine * unitAxis(2) + sine * cross(pivot, unitAxis(2));
    return {{2 * angleOf(sine, cosine), 0, 2 * angleOf(turn.z, turn.w)},
            {pivot, cross(halfway, pivot), twistsFreely ? halfway : halfway / std::max(cosine, 0.2)}};
}

/// The second of three turns cannot pass a right angle, so it is the one that moves least.
std::array<int, 3> orderOfTurns(const JointAxes& axes) {
    const auto roomOf = [&](int axis) {
        const JointAxis& rules = axes[AboutX + static_cast<std::size_t>(axis)];
        return rules.motion == JointAxis::Motion::Free ? infinity : std::max(-rules.limits.min, rules.limits.max);
    };
    if (roomOf(1) <= std::min(roomOf(0), roomOf(2)))
        return {0, 1, 2};
    return roomOf(0) <= roomOf(2) ? std::array{1, 0, 2} : std::array{0, 2, 1};
}

/// About an axis of the second frame, then one between the two, then one of the first.
Angles successiveTurnsOf(const Quat& turn, const std::array<int, 3>& order) {
    const auto [outer, middle, inner] = order;
    const double hand = middle == (outer + 1) % 3 ? 1 : -1;
    const Vec3 first = unitAxis(outer);
    const Vec3 last = turn * unitAxis(inner);
    const Vec3 firstWithin = conjugate(turn) * first;
    const double cosine = length(Vec2(last[middle], last[inner]));
    const Vec3 second =
        cosine > 1e-9 ? (last[inner] * unitAxis(middle) - last[middle] * unitAxis(inner)) / cosine : unitAxis(middle);
    const double volume = hand * std::max(cosine, 0.05);

    Angles angles;
    angles.values[outer] = angleOf(-hand * last[middle], last[inner]);
    angles.values[middle] = angleOf(hand * last[outer], cosine);
    angles.values[inner] = angleOf(-hand * firstWithin[middle], firstWithin[outer]);
    angles.directions[outer] = cross(second, last) / volume;
    angles.directions[middle] = second;
    angles.directions[inner] = cross(first, second) / volume;
    return angles;
}

Angles anglesOf(const JointRules& rules, const Quat& turn) {
    const auto isStraight = [&](std::size_t axis) {
        return rules.axes[axis].isLocked() && rules.axes[axis].limits.min == 0;
    };
    if (isStraight(AboutX) && isStraight(AboutY))
        return twistOf(turn);
    if (rules.isConical)
        return swingAndTwistOf(turn, rules.axes[AboutZ].motion == JointAxis::Motion::Free);
    return successiveTurnsOf(turn, orderOfTurns(rules.axes));
}

} // namespace

JointGeometry::JointGeometry(const JointRules& rules, const Pose& a, const Pose& b, const Coordinates& near) {
    constexpr double wholeTurn = 2 * std::numbers::pi;
    const Quat back = conjugate(b.rotation);
    const Mat3 axes = mat3_cast(b.rotation);
    const Vec3 apart = a.position - b.position;
    const Vec3 offset = rules.isRadial ? Vec3(0, 0, length(apart)) : back * apart;
    const Angles angles = anglesOf(rules, back * a.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        const auto slide = static_cast<std::size_t>(axis);
        const std::size_t turn = AboutX + slide;
        const double angle = angles.values[axis];
        const bool wraps = !rules.isConical || turn == AboutZ;
        coordinates[slide] = offset[axis];
        coordinates[turn] = wraps ? angle - wholeTurn * std::round((angle - near[turn]) / wholeTurn) : angle;
        directions[slide] = axes[axis];
        directions[turn] = axes * angles.directions[axis];
    }
    if (rules.isRadial && offset.z > 1e-12)
        directions[AlongZ] = apart / offset.z;
}

double errorOf(const JointRules& rules, const Coordinates& coordinates) {
    double square = 0;
    for (std::size_t axis = AlongX; axis <= AlongZ; ++axis) {
        const auto [least, most] = rules.axes[axis].limits;
        const double off = std::max({least - coordinates[axis], coordinates[axis] - most, 0.0});
        square += rules.axes[axis].motion == JointAxis::Motion::Free ? 0 : off * off;
    }
    return std::sqrt(square);
}

} // namespace orrery
