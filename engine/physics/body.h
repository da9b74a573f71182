#pragma once

#include "engine/core/fields.h"
#include "engine/core/ids.h"
#include "engine/core/placement.h"

#include <algorithm>
#include <vector>

namespace orrery {

enum class BodyType : std::uint8_t { None, Static, Dynamic, Kinematic, Character };

/// Each bit is an axis.
enum class Axes : std::uint8_t { None, X, Y, XY, Z, XZ, YZ, XYZ };

constexpr bool includes(Axes axes, int axis) {
    return (static_cast<unsigned>(axes) >> axis & 1U) != 0;
}

struct BodyState {
    Pose pose;               // Of the node's origin.
    Vec3 velocity{0};        // Of the centre of mass.
    Vec3 angularVelocity{0}; // Radians per second.
    bool sleeping = false;
    bool grounded = false;  // Of a character.
    float contactForce = 0; // Newtons along the normals of all its contacts. A backend leaves it at zero.

    /// If it coasted for that long. `centreOfMass` is in the body's frame.
    Pose poseAfter(double seconds, const Vec3& centreOfMass) const {
        const double spin = length(angularVelocity);
        if (spin == 0)
            return {pose.position + seconds * velocity, pose.rotation};
        const Quat rotation = rotationAbout(angularVelocity / spin, glm::degrees(spin * seconds)) * pose.rotation;
        return {pose.apply(centreOfMass) + seconds * velocity - rotation * centreOfMass, rotation};
    }
    bool operator==(const BodyState&) const = default;
};

/// How the values of two surfaces become one. Of their two rules, the later in this list counts.
enum class Combine : std::uint8_t { Auto, Multiply, Maximum, Minimum, Average };

constexpr double combined(Combine rule, double a, double b, double automatic) {
    switch (rule) {
    case Combine::Multiply: return a * b;
    case Combine::Maximum: return std::max(a, b);
    case Combine::Minimum: return std::min(a, b);
    case Combine::Average: return (a + b) / 2;
    case Combine::Auto: break;
    }
    return automatic;
}

struct BodyProperties {
    BodyType type = BodyType::Static; // A backend gets only static, kinematic and dynamic bodies.
    double mass = 1;
    double friction = 0.5;
    double restitution = 0;
    double rollingFriction = 0; // The force that resists rolling, as a share of the load. The larger of a pair counts.
    int layer = 0;
    bool trigger = false;          // It makes no contacts at all.
    std::size_t carrier = noIndex; // A dynamic body that moves this one, and so does not collide with it.
    double damping = 0;            // Velocity falls as exp(-damping * time).
    double angularDamping = 0;
    Axes lockedPosition = Axes::None; // The world's axes.
    Axes lockedRotation = Axes::None;
    bool continuous = true;   // Without it, a dynamic body meets only what it touches at the start of a step.
    std::vector<int> groups;  // That it is in.
    std::vector<int> ignored; // Groups.
    double gravityFactor = 1;
    Combine frictionRule = Combine::Auto;
    Combine restitutionRule = Combine::Auto;

    double frictionWith(const BodyProperties& other) const {
        return combined(std::max(frictionRule, other.frictionRule), friction, other.friction,
                        std::sqrt(friction * other.friction));
    }
    double restitutionWith(const BodyProperties& other) const {
        return combined(std::max(restitutionRule, other.restitutionRule), restitution, other.restitution,
                        std::max(restitution, other.restitution));
    }
    /// Two bodies pass through each other if either does so.
    bool ignores(const BodyProperties& other) const {
        return std::ranges::find_first_of(ignored, other.groups) != ignored.end();
    }
    ORRERY_FIELDS(type, mass, friction, restitution, rollingFriction, layer, trigger, carrier, damping, angularDamping,
                  lockedPosition, lockedRotation, continuous, groups, ignored, gravityFactor, frictionRule,
                  restitutionRule)
};

} // namespace orrery
