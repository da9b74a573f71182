#pragma once

#include "engine/timeline/timeline.h"

namespace orrery {

/// An eye that looks along its −Z axis at an image. Pixels count from the top left corner.
struct View {
    Pose pose;
    double fov = 45;   // Vertical, in degrees.
    double focus = 10; // The distance of interest. An orthographic view shows what is there at the same size.
    bool orthographic = false;
    Vec2 size{1280, 720};
    /// Whether it also shows what is behind its eye when it is orthographic. A camera node does not.
    bool seesBehind = true;
    /// The depths between which a camera node sees.
    double nearLimit = 0;
    double farLimit = infinity;

    /// Through the camera node at that occurrence.
    static View through(const Tableau& tableau, std::size_t camera, const Vec2& size);

    /// Shows more above and below, if the sides of a frame of that width over height would otherwise be cut off.
    void widenFor(double aspect);

    Vec3 forward() const { return pose.rotation * Vec3(0, 0, -1); }
    double depthOf(const Vec3& point) const { return dot(point - pose.position, forward()); }
    double metresPerPixel(double depth) const;
    /// Of unit direction, from the near limit. The lines of a view that sees behind its eye start well back.
    Line lineThrough(const Vec2& pixel) const;
    /// Nothing for a point behind the eye.
    std::optional<Vec2> project(const Vec3& point) const;
    /// The part of a segment that is in front of the eye.
    std::optional<std::pair<Vec2, Vec2>> project(Vec3 from, Vec3 to) const;
    /// From scene axes about the eye, to clip space, where depth falls from 1 at `nearest` to 0 at `farthest`.
    /// In perspective, `farthest` may be infinite.
    Mat4 clipFromEye(double nearest, double farthest) const;
};

/// A view that turns about a target.
struct Orbit {
    Vec3 target{0, 0.5, 0};
    double yaw = 30; // Degrees.
    double pitch = -22;
    double distance = 12;
    double fov = 45;
    bool orthographic = false;

    /// The same eye, without its roll.
    static Orbit from(const View& view);

    Quat rotation() const { return quatFromEuler({pitch, yaw, 0}); }
    View view(const Vec2& size) const;

    void turn(const Vec2& degrees);
    /// Turns about the eye instead of the target.
    void look(const Vec2& degrees);
    void pan(const Vec2& pixels, const Vec2& size);
    /// `point` stays where it is on screen.
    void zoom(double factor, const Vec3& point);
    /// Keeps the direction, and comes as close as shows all of the bounds.
    void frame(const Bounds& bounds, const Vec2& size);
};

} // namespace orrery
