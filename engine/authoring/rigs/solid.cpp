#include "engine/authoring/rigs/solid.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <vector>

namespace orrery::ragdoll {
namespace {

/// The points beyond each face of a box that do not count.
constexpr std::size_t pointsForAStray = 60;
/// A cross-section that is no more oblong than this is round.
constexpr double mostOblongCapsule = 1.45;
constexpr double mostOblongLongCapsule = 1.9;
/// A limb tapers, and a trunk has no corners, so both are thinner than their bounds.
constexpr double slimming = 0.9;

Bounds boundsAlong(const Quat& axes, std::span<const Vec3> points) {
    const auto strays = static_cast<std::ptrdiff_t>(points.size() / pointsForAStray);
    std::vector<double> depths(points.size());
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 direction = axes * unitAxis(axis);
        std::ranges::transform(points, depths.begin(), [&](const Vec3& point) { return dot(point, direction); });
        std::ranges::nth_element(depths, depths.begin() + strays);
        bounds.min[axis] = depths.begin()[strays];
        std::ranges::nth_element(depths, depths.end() - 1 - strays);
        bounds.max[axis] = depths.end()[-1 - strays];
    }
    return bounds;
}

/// Of a small box. A turn must be worth a few per cent, so that a round head keeps the axes of its bone.
Quat tightestAxes(std::span<const Vec3> points, std::span<const Quat> guesses, double thinnest) {
    Quat best = guesses.front();
    double least = infinity;
    const auto tryAxes = [&](const Quat& axes) {
        const Vec3 size = max(boundsAlong(axes, points).size(), thinnest);
        if (const double volume = size.x * size.y * size.z; volume < 0.97 * least) {
            least = volume;
            best = axes;
        }
    };
    std::ranges::for_each(guesses, tryAxes);
    for (const double degrees : {30.0, 15.0, 15.0, 8.0, 4.0, 2.0})
        for (int axis = 0; axis < 3; ++axis)
            for (const double turn : {degrees, -degrees})
                tryAxes(normalize(best * rotationAbout(unitAxis(axis), turn)));
    return best;
}

} // namespace

double Solid::volume() const {
    return isRound ? std::numbers::pi / 4 * size.x * size.x * (size.y - size.x / 3) : size.x * size.y * size.z;
}

Solid solidFor(std::span<const Vec3> points, std::span<const Quat> guesses, double thinnest) {
    Quat axes = tightestAxes(points, guesses, thinnest);
    if (const Vec3 size = boundsAlong(axes, points).size(); size.y < largest(size))
        axes = axes * rotationAbout(unitAxis(size.x > size.z ? 2 : 0), 90);
    const Bounds bounds = boundsAlong(axes, points);
    const Vec3 size = bounds.size() * Vec3(slimming, 1, slimming);
    const double width = (size.x + size.z) / 2;
    const double mostOblong = size.y > 2 * width ? mostOblongLongCapsule : mostOblongCapsule;
    const bool isRound = std::max(size.x, size.z) <= mostOblong * std::min(size.x, size.z);
    return {{axes * bounds.centre(), axes}, max(isRound ? Vec3(width, size.y, width) : size, thinnest), isRound};
}

Solid levelBoxFor(std::span<const Vec3> points, double thinnest) {
    Solid best{.size = Vec3(infinity)};
    for (int degrees = 0; degrees < 90; degrees += 5) {
        const Quat axes = rotationAbout(unitAxis(1), degrees);
        const Bounds bounds = boundsAlong(axes, points);
        // The ankle rises above most of a foot, and heel and toes are round.
        const Vec3 size = max(bounds.size() * Vec3(0.8, 0.7, 0.8), thinnest);
        const Vec3 centre(bounds.centre().x, bounds.min.y + size.y / 2, bounds.centre().z);
        if (const Solid box{{axes * centre, axes}, size}; box.volume() < best.volume())
            best = box;
    }
    return best;
}

} // namespace orrery::ragdoll
