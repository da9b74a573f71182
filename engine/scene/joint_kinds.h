#pragma once

#include "engine/physics/joint.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/node.h"

namespace orrery {

/// A preset of a joint's six axes.
struct JointKind {
    JointType type;
    std::string_view name; // In `joint.type`.
    std::string_view label;
    std::string_view verb; // What it does to two bodies.
    Axes slides = Axes::None;
    Axes turns = Axes::None;
};

inline constexpr std::array jointKinds{
    JointKind{JointType::Fixed, "fixed", "Fixed joint", "Welds"},
    JointKind{JointType::Point, "point", "Point joint", "Pins", Axes::None, Axes::XYZ},
    JointKind{JointType::Hinge, "hinge", "Hinge", "Hinges", Axes::None, Axes::Z},
    JointKind{JointType::Slider, "slider", "Slider", "Puts a rail between", Axes::Z},
    JointKind{JointType::Spring, "spring", "Spring", "Puts a spring between", Axes::Z},
    JointKind{JointType::Cone, "cone", "Cone joint", "Puts a ball and socket with limits between", Axes::None,
              Axes::XYZ},
    JointKind{JointType::Distance, "distance", "Distance joint", "Puts a rope, rod or spring between", Axes::XYZ,
              Axes::XYZ},
    JointKind{JointType::Wheel, "wheel", "Wheel joint", "Puts a sprung and steered axle between", Axes::Y, Axes::YZ},
    JointKind{JointType::Custom, "custom", "Custom joint", "Locks, frees or drives each axis between"},
};

const JointKind& jointKindOf(const Node& joint);

/// A hinge or a wheel, whose coordinate is `joint.angle`.
bool isTurningJoint(const Node& joint);
/// A slider or a spring, whose coordinate is `joint.travel`.
bool isSlidingJoint(const Node& joint);
/// Either of those.
bool isAxialJoint(const Node& joint);
/// Whether `joint.servo` and `joint.motor` count.
bool isDrivable(const Node& joint);
/// A custom joint with a servo or a motor on some axis.
bool hasDrivenAxes(const Node& joint);
/// Those of an axial joint.
const attr::AxisAttributes& axisAttributesOf(const Node& joint);

} // namespace orrery
