#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<std::int64_t> jointType;
extern const Attribute<NodeId> jointA;
extern const Attribute<NodeId> jointB;
extern const Attribute<bool> jointLimited;
extern const Attribute<double> jointMinAngle;
extern const Attribute<double> jointMaxAngle;
extern const Attribute<double> jointMinTravel;
extern const Attribute<double> jointMaxTravel;
extern const Attribute<bool> jointMotor;
extern const Attribute<double> jointMotorSpin;
extern const Attribute<double> jointMotorTorque;
extern const Attribute<double> jointMotorSpeed;
extern const Attribute<double> jointMotorForce;
extern const Attribute<double> jointStiffness;
extern const Attribute<double> jointDamping;
extern const Attribute<double> jointBreakForce;
extern const Attribute<bool> jointCollides;

} // namespace orrery::attr
