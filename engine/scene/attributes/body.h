#pragma once

#include "engine/geometry/collider.h"
#include "engine/physics/body.h"
#include "engine/scene/attribute.h"

namespace orrery {

enum class MassOrigin : std::uint8_t { Collider, Node };

} // namespace orrery

namespace orrery::attr {

extern const Attribute<BodyType> bodyType;
extern const Attribute<std::int64_t> bodyDimensions;
extern const Attribute<double> bodyMass;
extern const Attribute<double> bodyDensity;
extern const Attribute<Vec3> bodyMassOffset;
extern const Attribute<MassOrigin> bodyMassOrigin;
extern const Attribute<Numbers> bodyInertia;
extern const Attribute<Vec3> bodyVelocity;
extern const Attribute<Vec3> bodyAngularVelocity;
extern const Attribute<double> bodyGravityFactor;
extern const Attribute<double> bodyDamping;
extern const Attribute<double> bodyAngularDamping;
extern const Attribute<Axes> bodyLockPosition;
extern const Attribute<Axes> bodyLockRotation;
extern const Attribute<bool> bodyCcd;
extern const Attribute<bool> bodyAsleep;
extern const Attribute<bool> bodyVehicle;
extern const Attribute<double> vehicleThrottle;
extern const Attribute<double> vehicleSteer;
extern const Attribute<double> vehicleBrake;
extern const Attribute<double> characterStepHeight;
extern const Attribute<double> characterMaxSlope;

extern const Attribute<ColliderType> colliderType;
extern const Attribute<std::int64_t> colliderHulls;
extern const Attribute<Vec3> colliderSize;
extern const Attribute<Vec3> colliderOffset;
extern const Attribute<Quat> colliderRotation;
extern const Attribute<double> colliderFriction;
extern const Attribute<double> colliderRestitution;
extern const Attribute<Combine> colliderFrictionCombine;
extern const Attribute<Combine> colliderRestitutionCombine;
extern const Attribute<double> colliderRollingFriction;
extern const Attribute<std::int64_t> colliderLayer;
extern const Attribute<std::string> colliderGroups;
extern const Attribute<std::string> colliderIgnores;
extern const Attribute<bool> colliderOwnGroups;
extern const Attribute<bool> colliderTrigger;
extern const Attribute<Vec3> triggerWind;
extern const Attribute<bool> triggerOwnGravity;
extern const Attribute<Vec3> triggerGravity;

extern const Attribute<double> pushTime;
extern const Attribute<Vec3> pushImpulse;

} // namespace orrery::attr
