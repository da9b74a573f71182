#include "viewer/render/passes/shadow_plan.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// How much deeper each cascade should reach than the one before.
constexpr double cascadeGrowth = 4;

/// A range of depths in the view.
struct Slice {
    double nearest = 0;
    double farthest = 0;
};

/// Into the axes of something that looks along `direction`.
Mat3 turnFacing(const Vec3& direction) {
    return mat3_cast(conjugate(glm::quatLookAt(direction, unitAxis(std::abs(direction.y) > 0.9 ? 0 : 1))));
}

Bounds common(const Bounds& a, const Bounds& b) {
    const Vec3 low = glm::max(a.min, b.min);
    return {low, glm::max(low, glm::min(a.max, b.max))};
}

std::vector<Slice> slicesOf(const View& view, const Reach& reach, double most) {
    if (view.orthographic) {
        const double span = length(view.size) * view.metresPerPixel(view.focus);
        if (reach.farthest - reach.nearest < cascadeGrowth * span)
            return {{reach.nearest, reach.farthest}};
        return {{view.focus - span, view.focus + span}, {reach.nearest, reach.farthest}};
    }
    // From within a surface's bounds, there is no telling how near it comes.
    const double farthest = std::max({reach.farthest, reach.nearest, view.focus * 1e-9});
    const double nearest = std::max(reach.nearest, std::min(view.focus / 4, farthest / 400));
    const double count = std::clamp(std::ceil(std::log(farthest / nearest) / std::log(cascadeGrowth)), 1.0, most);
    std::vector<Slice> slices;
    for (int index = 1; index <= count; ++index)
        slices.push_back({slices.empty() ? reach.nearest : slices.back().farthest,
                          nearest * std::pow(farthest / nearest, index / count)});
    return slices;
}

/// In a sun's axes, around the part of `seen` that lies in the slice.
Bounds boundsOf(const Slice& slice, const View& view, const Bounds& seen, const Mat3& turn) {
    Bounds upright;
    Bounds turned;
    for (const double depth : {slice.nearest, slice.farthest}) {
        for (const Vec2& side : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)}) {
            const Vec3 corner = view.pose.rotation * Vec3(side * view.size / 2.0 * view.metresPerPixel(depth), -depth);
            upright.add(corner);
            turned.add(turn * corner);
        }
    }
    return common(turned, transformed(common(upright, seen), {.stretch = turn}));
}

/// A map keeps to a few sizes and moves by whole texels, so that shadows hold still while the view and bodies move.
void addCascade(ShadowPlan& plan, const Bounds& covered, const View& view, const Mat3& turn) {
    const double needed = std::max(1.03 * largest(covered.size()), view.focus * 1e-6);
    const double side = std::exp2(std::ceil(4 * std::log2(needed)) / 4);
    const double texel = side / plan.sunMapSize;
    const Vec3 eye = turn * view.pose.position;
    const Vec3 centre = round((covered.centre() + eye) / texel) * texel - eye;
    plan.cascades.emplace_back(centre, 1 / side);
    plan.sunClipFromEye.push_back(translate(scale(Mat4(1), Vec3(2, 2, -2) / side), -centre) * Mat4(turn));
}

void addLamp(ShadowPlan& plan, const Light& lamp, const Bounds& seen) {
    const bool isCube = lamp.shadowMaps() > 1;
    const double slope = 1.03 * (isCube ? 1 : std::tan(lamp.halfAngle));
    const double farthest = 1.01 * std::min(lamp.range, distance(lamp.position, seen.centre()) + seen.radius());
    const Mat4 projection = glm::perspective(2 * std::atan(slope), 1.0, farthest / 5000, farthest);
    plan.lampMaps.emplace_back(plan.lampClipFromEye.size(), isCube, 2 * slope, 0);
    for (int side = 0; side < (isCube ? 6 : 1); ++side) {
        const Vec3 direction = isCube ? unitAxis(side / 2) * (side % 2 == 0 ? 1.0 : -1.0) : lamp.direction;
        plan.lampClipFromEye.push_back(translate(projection * Mat4(turnFacing(direction)), -lamp.position));
    }
}

} // namespace

ShadowPlan ShadowPlan::of(const Lighting& lighting, const View& view, const Reach& reach, bool quick) {
    ShadowPlan plan{
        .sunMapSize = quick ? 1024 : 2048, .mostCascades = quick ? 3U : 6U, .lampMapSize = quick ? 512 : 1024};
    if (!(reach.bounds.radius() > 0) || !isFinite(reach.bounds.size()))
        return plan;
    const std::vector<Slice> slices = slicesOf(view, reach, static_cast<double>(plan.mostCascades));
    for (const Light& sun : lighting.suns) {
        if (!sun.castsShadows)
            break;
        const Mat3 turn = turnFacing(sun.direction);
        plan.cascadeCount = slices.size();
        plan.sunFromEye.emplace_back(turn);
        for (const Slice& slice : slices)
            addCascade(plan, boundsOf(slice, view, reach.bounds, turn), view, turn);
        plan.cascades.resize(plan.sunFromEye.size() * plan.mostCascades, Vec4f(plan.cascades.back()));
    }
    for (const Light& lamp : lighting.lamps)
        if (lamp.castsShadows)
            addLamp(plan, lamp, reach.bounds);
    return plan;
}

} // namespace orrery
