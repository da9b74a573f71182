#pragma once

#include "engine/footage/format/shapes.h"
#include "engine/physics/body.h"

#include <array>

/// The messages that say what a capture's worlds, bodies and joints are like, with their lengths in metres. A number
/// is whatever the program had, finite or not.
namespace orrery::captured {

/// In place of what each world says.
struct AxesOverride {
    std::optional<double> unit;
    std::optional<int> up;
};

struct WorldInfo {
    Id id = 0;
    std::string name;
    std::string engine;
    bool isFlat = false;
    int up = 1;
    double unit = 1;
    Vec3 gravity{0};
    Combine frictionRule = Combine::Auto;
    Combine restitutionRule = Combine::Auto;
    bool oneMaskSuffices = false;
    std::vector<std::string> layerNames;
    std::vector<std::string> missing;
};

struct Filter {
    std::uint32_t layers = 1;
    std::uint32_t mask = ~std::uint32_t{0};

    /// The one of Orrery's that it is on: its lowest.
    int layer() const { return layers == 0 ? 0 : std::countr_zero(layers); }
    bool meets(const Filter& other, const WorldInfo& world) const;
    auto operator<=>(const Filter&) const = default;
};

struct BodyInfo {
    Id id = 0;
    std::string name;
    std::vector<std::string> group;
    ShapePointer shape;
    Vec3 scale{1}; // With the world's unit in it.
    BodyType type = BodyType::Static;
    bool isTrigger = false;
    bool isContinuous = false;
    bool isCharacter = false;
    Axes lockedPosition = Axes::None;
    Axes lockedRotation = Axes::None;
    double mass = 0;
    Vec3 centre{0};
    std::array<double, 6> inertia{};
    double friction = 0;
    double restitution = 0;
    double rollingFriction = 0;
    double damping = 0;
    double angularDamping = 0;
    double gravityFactor = 1;
    Filter filter;
    std::uint32_t family = 0;
    std::string material;
    std::optional<Vec4f> color;
    std::vector<Id> ignores;
};

struct AxisInfo {
    enum class Drive : std::uint8_t { None, Motor, Servo, Effort };

    double least = -infinity;
    double most = infinity;
    Drive drive = Drive::None;
    double target = 0;
    double strength = 0;
    double gain = 0;
    double drag = 0;
    double stiffness = 0;
    double rest = 0;
    double damping = 0;
    double friction = 0;
    double armature = 0;

    bool isLimited() const { return least <= most && (least > -infinity || most < infinity); }
    /// What one of the file's units of its target is here, on that axis.
    double unitOfTarget(std::size_t axis, double unit) const;
};

struct JointInfo {
    enum class Kind : std::uint8_t { Fixed, Ball, Hinge, Slider, Cone, Distance, Custom, Other };

    Id id = 0;
    std::string name;
    Id a = 0;
    Id b = 0;
    Kind kind = Kind::Fixed;
    bool collides = false;
    Pose inA;
    Pose inB;
    double breakForce = infinity;
    std::string missing;
    std::array<std::optional<AxisInfo>, 6> axes;

    /// The axis that its readings are about.
    std::size_t mainAxis() const;
    /// Whether it is a hinge or a slider.
    bool isAxial() const { return kind == Kind::Hinge || kind == Kind::Slider; }
};

WorldInfo readWorld(Wire& wire, const AxesOverride& axes);
/// These two take what follows the world's ID.
BodyInfo readBody(Wire& wire, double unit, const ShapeTable& shapes);
JointInfo readJoint(Wire& wire, double unit);

} // namespace orrery::captured
