#pragma once

#include "engine/scene/attribute.h"

#include <array>

namespace orrery {

enum class JointType : std::uint8_t { Fixed, Point, Hinge, Slider, Spring, Cone, Distance, Wheel, Custom };
enum class Tether : std::uint8_t { Rope, Rod, Spring };
/// Of an axis of a custom joint.
enum class AxisUse : std::uint8_t { Locked, Free, Limited, Servo, Motor };

} // namespace orrery

namespace orrery::attr {

extern const Attribute<JointType> jointType;
extern const Attribute<NodeId> jointA;
extern const Attribute<NodeId> jointB;
extern const Attribute<double> jointAngle;
extern const Attribute<double> jointTravel;
extern const Attribute<double> jointSwingLimit;
extern const Attribute<bool> jointLimited;
extern const Attribute<double> jointMinAngle;
extern const Attribute<double> jointMaxAngle;
extern const Attribute<double> jointMinTravel;
extern const Attribute<double> jointMaxTravel;
extern const Attribute<Tether> jointTether;
extern const Attribute<double> jointLength;
extern const Attribute<double> jointMinLength;
extern const Attribute<Vec3> jointAttachment;
extern const Attribute<double> jointStiffness;
extern const Attribute<double> jointDamping;
extern const Attribute<double> jointSuspensionHz;
extern const Attribute<double> jointSuspensionDamping;
extern const Attribute<double> jointBreakForce;
extern const Attribute<double> jointBreakTorque;
extern const Attribute<bool> jointCollides;
extern const Attribute<Vec3> jointStartOffset;
extern const Attribute<Quat> jointStartRotation;

extern const Attribute<bool> jointServo;
extern const Attribute<double> jointTargetAngle;
extern const Attribute<double> jointTargetTravel;
extern const Attribute<bool> jointMotor;
extern const Attribute<double> jointMotorSpin;
extern const Attribute<double> jointMotorSpeed;
extern const Attribute<bool> jointEffortLimited;
extern const Attribute<double> jointMotorTorque;
extern const Attribute<double> jointMotorForce;
extern const Attribute<double> jointMaxSpin;
extern const Attribute<double> jointMaxSpeed;
extern const Attribute<double> jointServoTurnStiffness;
extern const Attribute<double> jointServoTurnDamping;
extern const Attribute<double> jointServoSlideStiffness;
extern const Attribute<double> jointServoSlideDamping;
extern const Attribute<double> jointAddedTorque;
extern const Attribute<double> jointAddedForce;
extern const Attribute<double> jointSteer;
extern const Attribute<double> jointBrake;
extern const Attribute<bool> jointThrottled;
extern const Attribute<double> jointSteerShare;
extern const Attribute<double> jointBrakeTorque;
extern const Attribute<NodeId> jointFollows;
extern const Attribute<double> jointFollowRatio;
extern const Attribute<double> jointFollowOffset;
extern const Attribute<double> jointTurnDamping;
extern const Attribute<double> jointFrictionTorque;
extern const Attribute<double> jointArmature;
extern const Attribute<double> jointTurnStiffness;
extern const Attribute<double> jointRestAngle;
extern const Attribute<double> jointSlideDamping;
extern const Attribute<double> jointFrictionForce;
extern const Attribute<double> jointArmatureMass;
extern const Attribute<double> jointSlideStiffness;
extern const Attribute<double> jointRestTravel;

extern const Attribute<AxisUse> jointAlongX;
extern const Attribute<AxisUse> jointAlongY;
extern const Attribute<AxisUse> jointAlongZ;
extern const Attribute<AxisUse> jointAboutX;
extern const Attribute<AxisUse> jointAboutY;
extern const Attribute<AxisUse> jointAboutZ;
extern const Attribute<Vec3> jointMinOffsets;
extern const Attribute<Vec3> jointMaxOffsets;
extern const Attribute<Vec3> jointTargetOffsets;
extern const Attribute<Vec3> jointMotorSpeeds;
extern const Attribute<Vec3> jointMotorForces;
extern const Attribute<Vec3> jointSlideStiffnesses;
extern const Attribute<Vec3> jointSlideDampings;
extern const Attribute<Vec3> jointMinAngles;
extern const Attribute<Vec3> jointMaxAngles;
extern const Attribute<Vec3> jointTargetAngles;
extern const Attribute<Vec3> jointMotorSpins;
extern const Attribute<Vec3> jointMotorTorques;
extern const Attribute<Vec3> jointTurnStiffnesses;
extern const Attribute<Vec3> jointTurnDampings;

/// Those that name other nodes.
inline constexpr std::array jointReferences{&jointA, &jointB, &jointFollows};
/// By axis.
inline constexpr std::array jointAxisUses{&jointAlongX, &jointAlongY, &jointAlongZ,
                                          &jointAboutX, &jointAboutY, &jointAboutZ};

/// The attributes of a joint's one axis come as twins: in degrees for a turn, and in metres for a slide.
struct AxisAttributes {
    const Attribute<double>&start, &least, &most;
    const Attribute<double>&target, &speed, &strength, &topSpeed, &servoStiffness, &servoDamping, &effort;
    const Attribute<double>&damping, &friction, &armature, &stiffness, &rest;
};

inline constexpr AxisAttributes ofTurn{
    jointAngle,       jointMinAngle,       jointMaxAngle,           jointTargetAngle,      jointMotorSpin,
    jointMotorTorque, jointMaxSpin,        jointServoTurnStiffness, jointServoTurnDamping, jointAddedTorque,
    jointTurnDamping, jointFrictionTorque, jointArmature,           jointTurnStiffness,    jointRestAngle};
inline constexpr AxisAttributes ofSlide{
    jointTravel,       jointMinTravel,     jointMaxTravel,           jointTargetTravel,      jointMotorSpeed,
    jointMotorForce,   jointMaxSpeed,      jointServoSlideStiffness, jointServoSlideDamping, jointAddedForce,
    jointSlideDamping, jointFrictionForce, jointArmatureMass,        jointSlideStiffness,    jointRestTravel};

} // namespace orrery::attr
