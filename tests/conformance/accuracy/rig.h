#pragma once

#include "engine/physics/body.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace orrery::test::accuracy {

inline constexpr double g = 9.81;

/// A node in the notation of the file, but for angular velocities, which are radians per second.
struct Solid {
    std::string shape;
    Vec3 position{0};
    Vec3 rotation{0};
    double mass = 1;
    Vec3 velocity{0};
    Vec3 spin{0};
    double friction = 0.5;
    double restitution = 0;
    double rollingFriction = 0;
};

std::string box(double width, double height, double depth);
std::string ball(double radius);
/// A capsule, cylinder, cone or prism along Y.
std::string upright(std::string_view type, double radius, double height);
/// A level strip of squares of two triangles each, four wide, that runs along X from the origin.
std::string strip(int squares, double side);

/// In the XY plane, at that many degrees anticlockwise from +X.
Vec3 heading(double degrees);
/// Degrees anticlockwise about Z.
double tiltOf(const BodyState& state);

/// Builds a scene for one backend and kind of world, with default settings, and plays it when it is first asked.
class Rig {
public:
    using Id = std::size_t;
    static constexpr Id world = 0;

    Rig(std::string backend, bool isFlat);
    ~Rig();

    Id add(const Solid& solid) { return addBody(solid, "dynamic", {}); }
    Id addStatic(const Solid& solid) { return addBody(solid, "static", {}); }
    /// It turns steadily from its rotation to another, which it reaches at that time.
    Id addTurning(const Solid& solid, const Vec3& rotation, double time);
    /// A static slab whose top passes through the origin, and falls towards +X by that many degrees.
    void addGround(double degrees = 0, double friction = 0.5, double width = 60, const Vec3& origin = Vec3(0));
    /// `more` are further members of its `joint`.
    void join(std::string_view type, Id a, Id b, const Vec3& anchor, std::string_view more = {},
              const Vec3& rotation = Vec3(0));
    void removeGravity() { gravity_ = 0; }
    void setStepRate(double hertz) { stepRate_ = hertz; }

    /// Of a dynamic body.
    BodyState at(Id body, double time);
    /// The greatest value at the times from one to the other, 120 to a second.
    double most(double from, double to, const std::function<double(double time)>& value);
    /// The scene file.
    std::string text() const;

private:
    struct Playing;

    Id addBody(const Solid& solid, std::string_view type, std::string_view tracks);

    std::string backend_;
    bool isFlat_;
    double gravity_ = g;
    double stepRate_ = 120;
    std::vector<std::string> nodes_;
    std::vector<std::string> materials_;
    std::unique_ptr<Playing> playing_;
};

} // namespace orrery::test::accuracy
