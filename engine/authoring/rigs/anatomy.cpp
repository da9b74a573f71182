#include "engine/authoring/rigs/anatomy.h"

#include <algorithm>

namespace orrery::ragdoll {
namespace {

// Sines of the angle between a limb and its parent.
constexpr double clearBend = 0.35;
constexpr double slightBend = 0.12;
constexpr double mostSidewaysBend = 0.45;

constexpr Range hingeRange{0, 140};

struct ConeLimits {
    double swing = 0;
    double twist = 0;
};

constexpr ConeLimits ofTrunk{25, 15};
constexpr ConeLimits ofHip{55, 25};
constexpr ConeLimits ofShoulder{85, 45};
constexpr ConeLimits ofOthers{35, 25};
/// A thigh lifts much further than it swings back.
constexpr double forwardLeanOfHip = 30;

} // namespace

Anatomy::Anatomy(std::span<const Limb> limbs) : limbs_(limbs) {
    for (const Limb& limb : limbs)
        for (const Vec3& point : limb.flesh)
            bounds_.add(point);
    forward_ = findForward();
}

/// The first part of an arm or a leg: one of a pair, each of which goes on.
bool Anatomy::isUpperLimb(std::size_t limb) const {
    const Limb& own = limbs_[limb];
    const auto areAsBulky = [&](std::size_t one, std::size_t other) {
        const std::size_t first = limbs_[one].flesh.size();
        const std::size_t second = limbs_[other].flesh.size();
        return 3 * std::max(first, second) < 5 * std::min(first, second);
    };
    const auto areAsLong = [&](std::size_t one, std::size_t other) {
        return std::abs(limbs_[one].length - limbs_[other].length) < 0.12 * limbs_[one].length;
    };
    const auto isTwin = [&](std::size_t sibling) {
        const Limb& other = limbs_[sibling];
        return sibling != limb && other.children.size() == own.children.size() && areAsLong(limb, sibling) &&
               (areAsBulky(limb, sibling) || (areAsLong(own.children.front(), other.children.front()) &&
                                              areAsBulky(own.children.front(), other.children.front())));
    };
    return own.parent != noIndex && !own.children.empty() && std::ranges::any_of(limbs_[own.parent].children, isTwin);
}

bool Anatomy::isLeg(std::size_t upper) const {
    std::size_t last = upper;
    while (!limbs_[last].children.empty())
        last = limbs_[last].children.front();
    const auto isOnGround = [&](const Vec3& point) { return point.y < bounds_.min.y + 0.1 * bounds_.size().y; };
    return std::ranges::any_of(limbs_[last].flesh, isOnGround);
}

std::optional<Vec3> Anatomy::findForward() const {
    std::vector<Vec3> hips;
    std::vector<Vec3> feet;
    std::vector<Vec3> ankles;
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        if (isUpperLimb(limb) && isLeg(limb))
            hips.push_back(limbs_[limb].rest.position);
        for (const Vec3& point : limbs_[limb].flesh)
            if (const double height = (point.y - bounds_.min.y) / bounds_.size().y; height < 0.16)
                (height < 0.04 ? feet : ankles).push_back(point);
    }
    if (hips.size() != 2 || feet.empty() || ankles.empty())
        return std::nullopt;
    const Vec3 across = normalize(cross(hips[1] - hips[0], unitAxis(1)));
    const double toes = dot(middleOf(feet) - middleOf(ankles), across);
    if (!(std::abs(toes) > 0.004 * bounds_.size().y))
        return std::nullopt;
    return toes > 0 ? across : -across;
}

/// A knee or an elbow bends anticlockwise about it.
std::optional<Vec3> Anatomy::hingeAxisOf(std::size_t limb, std::span<const Quat> turns) const {
    const Limb& own = limbs_[limb];
    if (!isUpperLimb(own.parent))
        return std::nullopt;
    const Limb& upper = limbs_[own.parent];
    const Vec3 straight = normalize(own.rest.position - upper.rest.position);
    std::vector<Vec3> directions{own.direction};
    for (const Quat& turn : turns)
        directions.push_back(upper.rest.rotation * turn * conjugate(own.rest.rotation) * own.direction);
    Vec3 sum(0);
    double furthest = 0;
    for (const Vec3& direction : directions) {
        const Vec3 bend = cross(straight, direction);
        sum += bend * length(bend);
        furthest = std::max(furthest, length(bend));
    }
    if (furthest < clearBend && forward_)
        sum = cross(straight, isLeg(own.parent) ? -*forward_ : *forward_);
    else if (furthest < slightBend)
        return std::nullopt;
    const Vec3 axis = normalize(sum);
    const auto isInPlane = [&](const Vec3& direction) { return std::abs(dot(direction, axis)) < mostSidewaysBend; };
    return std::ranges::all_of(directions, isInPlane) ? std::optional(axis) : std::nullopt;
}

Socket Anatomy::coneFor(std::size_t limb) const {
    const Limb& own = limbs_[limb];
    const auto leadsToBranch = [&](std::size_t from) {
        while (limbs_[from].children.size() == 1)
            from = limbs_[from].children.front();
        return !limbs_[from].children.empty();
    };
    const Quat axes = axesAround(own.direction);
    Quat middle = axes;
    ConeLimits limits = leadsToBranch(limb) ? ofTrunk : ofOthers;
    if (isUpperLimb(limb)) {
        limits = isLeg(limb) ? ofHip : ofShoulder;
        if (const Vec3 side = normalize(cross(own.direction, forward_.value_or(Vec3(0))));
            isLeg(limb) && isFinite(side))
            middle = rotationAbout(side, forwardLeanOfHip) * axes;
    }
    return {own.isSlight ? JointType::Fixed : JointType::Cone,
            conjugate(own.rest.rotation) * axes,
            conjugate(limbs_[own.parent].rest.rotation) * middle,
            limits.swing,
            {-limits.twist, limits.twist}};
}

Socket Anatomy::socketFor(std::size_t limb, std::span<const Quat> turns) const {
    const auto axis = limbs_[limb].isSlight ? std::nullopt : hingeAxisOf(limb, turns);
    if (!axis)
        return coneFor(limb);
    const Limb& own = limbs_[limb];
    const Limb& upper = limbs_[own.parent];
    const auto axesAlong = [&](const Vec3& direction) {
        const Vec3 bent = normalize(cross(*axis, direction));
        return normalize(quat_cast(Mat3(cross(bent, *axis), bent, *axis)));
    };
    return {.type = JointType::Hinge,
            .onLimb = conjugate(own.rest.rotation) * axesAlong(own.direction),
            .onParent = conjugate(upper.rest.rotation) * axesAlong(own.rest.position - upper.rest.position),
            .turn = hingeRange};
}

} // namespace orrery::ragdoll
