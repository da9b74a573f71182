#pragma once

#include "engine/geometry/shape.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/hierarchy/occurrences.h"
#include "engine/scene/node.h"

#include <map>

namespace orrery::robots {

/// A mesh of one material.
struct MeshPiece {
    MeshData data;
    std::optional<Material> material;
};

/// Something of a link's that is drawn, collides, or both.
struct LinkShape {
    std::string name;
    Pose pose;
    ShapeType type = ShapeType::Box;
    Vec3 size{1}; // Full extents, or a mesh's scale. Capsules and cylinders lie along Z, and planes face it.
    MeshData mesh;
    std::optional<Material> material;
    bool isDrawn = true;
    ShapeCollision collision = ShapeCollision::None;
};

struct Inertial {
    double mass = 0;
    Vec3 centre{0};
    Mat3 tensor{0}; // About the centre, along the link's axes.
};

/// What drives a joint.
struct Actuation {
    enum class Mode : std::uint8_t { None, Servo, Motor };

    Mode mode = Mode::None;
    double strength = infinity;
    double topSpeed = infinity;
    double stiffness = 0;
    double damping = 0;
};

/// A joint's coordinate is `offset + ratio * leader's`.
struct Coupling {
    std::size_t leader = 0;
    double ratio = 1;
    double offset = 0;
};

struct Joint {
    enum class Kind : std::uint8_t { Fixed, Hinge, Slider, Ball, Planar, Floating };

    std::string name;
    Kind kind = Kind::Fixed;
    Pose frame;           // In its link's. Z is the axis.
    double reference = 0; // Its coordinate while the link is where the file puts it.
    std::optional<Range> limits;
    double damping = 0;
    double friction = 0;
    double armature = 0;
    double stiffness = 0;
    double rest = 0;
    Actuation drive;
    std::optional<Coupling> follows;

    bool isAxial() const { return kind == Kind::Hinge || kind == Kind::Slider; }
    /// In its link's frame, of the link at this coordinate from one at 0.
    Pose motion(double coordinate) const;
};

struct Site {
    std::string name;
    Pose pose;
};

struct Link {
    std::string name;
    std::size_t parent = noIndex;
    Pose pose; // In its parent's frame.
    BodyType type = BodyType::Dynamic;
    std::vector<std::size_t> joints; // From the parent to it. Without any, nothing holds it.
    Inertial inertial;
    std::vector<LinkShape> shapes;
    std::vector<Site> sites;
    std::optional<double> friction;
    double gravityFactor = 1;
    bool collidesWithParent = false;
    std::vector<std::string> groups;
    std::vector<std::string> ignores;

    bool collides() const;
};

/// A joint between two links that are not parent and child. `noIndex` is the world.
struct Loop {
    std::string name;
    JointType type = JointType::Point;
    std::size_t a = 0;
    std::size_t b = noIndex;
    Pose inA;
    Pose inB;
};

/// A pose to start in, and where servos are to go from there.
struct Keyframes {
    std::string name;
    std::map<std::size_t, double> starts;                    // By joint.
    std::map<std::size_t, Pose> places;                      // By link, of free ones.
    std::map<std::size_t, std::map<double, double>> targets; // By joint, and then by time.
};

/// What URDF and MJCF both describe: in radians, and with Z up.
struct Robot {
    std::vector<Link> links; // Parents come before their children.
    std::vector<Joint> joints;
    std::vector<Site> sites; // Of the world.
    std::vector<Loop> loops;
    std::vector<Keyframes> keyframes;
    std::optional<Vec3> gravity;
    Combine frictionRule = Combine::Auto;

    /// Of each link in the world, where the file puts it.
    std::vector<Pose> placesInFile() const;
    /// In its parent's frame, with its joints at 0.
    Pose poseAtZero(const Link& link) const;
    /// Whether `joint` is `leader`, or follows it through any number of others.
    bool isLedBy(std::size_t joint, std::size_t leader) const;
};

/// The shortest turn from Z to a direction.
Quat turnFromZ(const Vec3& direction);
/// The entries xx, yy, zz, xy, xz and yz.
Mat3 tensorOf(std::span<const double, 6> entries);
Mat3 turned(const Mat3& tensor, const Quat& rotation);

} // namespace orrery::robots
