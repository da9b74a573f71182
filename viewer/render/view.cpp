#include "viewer/render/view.h"

#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr double closestFocus = 1e-5;
constexpr double closestCameraFocus = 0.1;
constexpr double farthestFocus = 1e9;
constexpr double orthographicReach = 50; // Behind the eye, in focus distances.

double halfHeightAtUnitDepth(double fov) {
    return std::tan(glm::radians(fov) / 2);
}

double focusOnSurfaces(const Tableau& tableau, const Vec3& eye) {
    Bounds bounds;
    for (const Surface& surface : tableau.timeline->surfaces())
        bounds.add(tableau.placements[surface.occurrence].pose.position);
    return bounds.isEmpty() ? View().focus
                            : std::clamp(distance(bounds.centre(), eye), closestCameraFocus, farthestFocus);
}

} // namespace

View View::through(const Tableau& tableau, std::size_t camera, const Vec2& size) {
    const Node& node = tableau.nodeAt(camera);
    View view{.pose = tableau.placements[camera].pose,
              .size = size,
              .nearLimit = node.get(attr::cameraNear),
              .farLimit = farLimitOf(node)};
    if (node.get(attr::cameraOrthographic)) {
        view.focus = valueAt(node, attr::cameraHeight, tableau.time) / 2 / halfHeightAtUnitDepth(view.fov);
        view.orthographic = true;
        view.seesBehind = false;
    } else {
        view.fov = valueAt(node, attr::cameraFov, tableau.time);
        view.focus = focusOnSurfaces(tableau, view.pose.position);
    }
    view.widenFor(node.get(attr::cameraAspect));
    return view;
}

void View::widenFor(double aspect) {
    if (const double narrowing = aspect * size.y / size.x; narrowing > 1)
        fov = 2 * glm::degrees(std::atan(narrowing * halfHeightAtUnitDepth(fov)));
}

double View::metresPerPixel(double depth) const {
    return 2 * halfHeightAtUnitDepth(fov) * (orthographic ? focus : depth) / size.y;
}

Line View::lineThrough(const Vec2& pixel) const {
    const Vec2 offset = (pixel - size / 2.0) * Vec2(1, -1) * metresPerPixel(1);
    if (orthographic)
        return {pose.apply({offset, seesBehind ? orthographicReach * focus : -nearLimit}), forward()};
    const Vec3 atUnitDepth(offset, -1);
    return {pose.apply(nearLimit * atUnitDepth), pose.rotation * normalize(atUnitDepth)};
}

std::optional<Vec2> View::project(const Vec3& point) const {
    const Vec3 local = conjugate(pose.rotation) * (point - pose.position);
    if (!(orthographic && seesBehind) && local.z >= 0)
        return std::nullopt;
    return size / 2.0 + Vec2(local.x, -local.y) / metresPerPixel(-local.z);
}

std::optional<std::pair<Vec2, Vec2>> View::project(Vec3 from, Vec3 to) const {
    const double nearest = focus / 100;
    const double fromDepth = depthOf(from) - nearest;
    const double toDepth = depthOf(to) - nearest;
    const bool endsAtEye = !(orthographic && seesBehind);
    if (endsAtEye && fromDepth * toDepth < 0)
        (fromDepth < 0 ? from : to) = mix(from, to, fromDepth / (fromDepth - toDepth));
    const auto start = project(from);
    const auto end = project(to);
    if (!start || !end || (endsAtEye && fromDepth <= 0 && toDepth <= 0))
        return std::nullopt;
    return std::pair(*start, *end);
}

Mat4 View::clipFromEye(double nearest, double farthest) const {
    const Vec2 half = size / 2.0 * metresPerPixel(1);
    Mat4 projection(diagonal(Vec3(1.0 / half, 0)));
    if (orthographic) {
        projection[2].z = 1 / (farthest - nearest);
        projection[3].z = farthest / (farthest - nearest);
    } else {
        const double fall = nearest / (farthest - nearest);
        projection[2] = {0, 0, fall, -1};
        projection[3] = {0, 0, nearest * (1 + fall), 0};
    }
    return projection * mat4_cast(conjugate(pose.rotation));
}

Orbit Orbit::from(const View& view) {
    const Vec3 back = -view.forward();
    return {.target = view.pose.position - view.focus * back,
            .yaw = glm::degrees(std::atan2(back.x, back.z)),
            .pitch = -glm::degrees(std::asin(std::clamp(back.y, -1.0, 1.0))),
            .distance = view.focus,
            .fov = view.fov,
            .orthographic = view.orthographic};
}

View Orbit::view(const Vec2& size) const {
    return {{target + rotation() * Vec3(0, 0, distance), rotation()}, fov, distance, orthographic, size};
}

void Orbit::turn(const Vec2& degrees) {
    yaw = std::remainder(yaw - degrees.x, 360);
    pitch = std::clamp(pitch - degrees.y, -90.0, 90.0);
}

void Orbit::look(const Vec2& degrees) {
    const Vec3 eye = target + rotation() * Vec3(0, 0, distance);
    turn(degrees);
    target = eye - rotation() * Vec3(0, 0, distance);
}

void Orbit::pan(const Vec2& pixels, const Vec2& size) {
    target += rotation() * Vec3(-pixels.x, pixels.y, 0) * view(size).metresPerPixel(distance);
}

void Orbit::zoom(double factor, const Vec3& point) {
    const double next = std::clamp(distance * factor, closestFocus, farthestFocus);
    target = point + (target - point) * (next / distance);
    distance = next;
}

void Orbit::frame(const Bounds& bounds, const Vec2& size) {
    if (bounds.isEmpty())
        return;
    constexpr double fill = 0.86;
    const Vec2 slope = fill * halfHeightAtUnitDepth(fov) * Vec2(size.x / size.y, 1);
    target = bounds.centre();
    double needed = 0;
    for (int index = 0; index < 8; ++index) {
        const Vec3 corner = conjugate(rotation()) * (bounds.corner(index) - target);
        needed = std::max(needed, (orthographic ? 0 : corner.z) +
                                      std::max(std::abs(corner.x) / slope.x, std::abs(corner.y) / slope.y));
    }
    if (bounds.radius() > 0)
        distance = std::clamp(std::max(needed, 1.2 * bounds.radius()), closestFocus, farthestFocus);
}

} // namespace orrery
