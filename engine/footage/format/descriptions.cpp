#include "engine/footage/format/descriptions.h"

#include "engine/physics/joint.h"

namespace orrery::captured {
namespace {

/// The entry of the table that the next byte numbers.
template <class T, std::size_t Count>
T oneOf(Wire& wire, const std::array<T, Count>& table, std::string_view what) {
    return table[wire.choice(static_cast<std::uint8_t>(Count - 1), what)];
}

Combine readCombine(Wire& wire) {
    using enum Combine;
    return oneOf(wire, std::array{Auto, Multiply, Maximum, Minimum, Average}, "rule of combining");
}

Pose readFrame(Wire& wire, double unit) {
    const Pose pose = wire.pose();
    return {isFinite(pose.position) ? pose.position * unit : Vec3(0), pose.rotation};
}

AxisInfo readAxis(Wire& wire, std::size_t number, double unit) {
    const double length = isTurn(number) ? 1 : unit;
    const double effort = isTurn(number) ? unit * unit : unit;
    AxisInfo axis{wire.number() * length, wire.number() * length, wire.choice(AxisInfo::Drive::Effort, "drive")};
    axis.target = wire.number() * axis.unitOfTarget(number, unit);
    axis.strength = wire.number() * effort;
    axis.gain = wire.number() * effort / length;
    axis.drag = wire.number() * effort / length;
    axis.stiffness = wire.number() * effort / length;
    axis.rest = wire.number() * length;
    axis.damping = wire.number() * effort / length;
    axis.friction = wire.number() * effort;
    axis.armature = wire.number() * effort / length;
    return axis;
}

} // namespace

bool Filter::meets(const Filter& other, const WorldInfo& world) const {
    const bool accepts = (mask & other.layers) != 0;
    const bool isAccepted = (other.mask & layers) != 0;
    return world.oneMaskSuffices ? accepts || isAccepted : accepts && isAccepted;
}

double AxisInfo::unitOfTarget(std::size_t axis, double unit) const {
    if (!isTurn(axis))
        return unit;
    return drive == Drive::Effort ? unit * unit : 1;
}

std::size_t JointInfo::mainAxis() const {
    if (kind != Kind::Custom)
        return kind == Kind::Slider || kind == Kind::Distance ? AlongZ : AboutZ;
    const auto rank = [](const std::optional<AxisInfo>& axis) {
        if (!axis || axis->least == axis->most)
            return 2;
        return axis->drive == AxisInfo::Drive::None ? 1 : 0;
    };
    return static_cast<std::size_t>(std::ranges::min_element(axes, {}, rank) - axes.begin());
}

WorldInfo readWorld(Wire& wire, const AxesOverride& axes) {
    WorldInfo world{wire.raw<Id>(), wire.text(), wire.text()};
    const auto dimensions = wire.raw<std::uint8_t>();
    if (dimensions != 2 && dimensions != 3)
        throw Unreadable("a world has {} dimensions, and not 2 or 3", dimensions);
    world.isFlat = dimensions == 2;
    world.up = axes.up.value_or(wire.choice(std::uint8_t{2}, "axis"));
    world.unit = axes.unit.value_or(wire.number());
    if (!(world.unit >= 1e-9 && world.unit <= 1e9))
        throw Unreadable("a world's unit is {} m", world.unit);
    world.gravity = wire.vector() * world.unit;
    world.frictionRule = readCombine(wire);
    world.restitutionRule = readCombine(wire);
    world.oneMaskSuffices = wire.raw<std::uint8_t>() != 0;
    world.layerNames = wire.texts();
    world.missing = wire.texts();
    return world;
}

BodyInfo readBody(Wire& wire, double unit, const ShapeTable& shapes) {
    using enum BodyType;
    BodyInfo body{wire.raw<Id>(), wire.text(), wire.texts(), findShape(shapes, wire.raw<Id>()), wire.vector() * unit};
    body.type = oneOf(wire, std::array{Static, Dynamic, Kinematic}, "type of body");
    const unsigned flags = wire.raw<std::uint8_t>();
    body.isTrigger = (flags & 1U) != 0;
    body.isContinuous = (flags & 2U) != 0;
    body.isCharacter = (flags & 4U) != 0;
    const unsigned locks = wire.raw<std::uint8_t>();
    body.lockedPosition = static_cast<Axes>(locks & 7U);
    body.lockedRotation = static_cast<Axes>(locks >> 3U & 7U);
    body.mass = wire.number();
    body.centre = wire.vector() * unit;
    for (double& entry : body.inertia)
        entry = wire.number() * unit * unit;
    for (double* field : {&body.friction, &body.restitution, &body.rollingFriction, &body.damping, &body.angularDamping,
                          &body.gravityFactor})
        *field = wire.number();
    body.filter = {wire.raw<std::uint32_t>(), wire.raw<std::uint32_t>()};
    body.family = wire.raw<std::uint32_t>();
    body.material = wire.text();
    body.color = wire.color();
    body.ignores = wire.rawList<Id>();
    return body;
}

JointInfo readJoint(Wire& wire, double unit) {
    JointInfo joint{wire.raw<Id>(),
                    wire.text(),
                    wire.raw<Id>(),
                    wire.raw<Id>(),
                    wire.choice(JointInfo::Kind::Other, "kind of joint"),
                    wire.raw<std::uint8_t>() != 0,
                    readFrame(wire, unit),
                    readFrame(wire, unit),
                    wire.number() * unit,
                    wire.text()};
    for (auto count = wire.raw<std::uint32_t>(); count > 0; --count) {
        const std::size_t number = wire.choice(AboutZ, "axis");
        joint.axes[number] = readAxis(wire, number, unit);
    }
    return joint;
}

} // namespace orrery::captured
