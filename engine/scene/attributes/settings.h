#pragma once

#include "engine/scene/attribute.h"

namespace orrery::attr {

extern const Attribute<double> duration;
extern const Attribute<double> fps;

extern const Attribute<Vec3> gravity;
extern const Attribute<Vec3> gravity2d;
extern const Attribute<std::string> backend;
extern const Attribute<std::string> physicsBackend;
extern const Attribute<double> physicsHz;
extern const Attribute<std::int64_t> solverIterations;
extern const Attribute<double> rootPhysicsHz;
extern const Attribute<std::int64_t> rootSolverIterations;

extern const Attribute<std::string> layerNames;
extern const Attribute<Integers> ignoredLayerPairs;

} // namespace orrery::attr
