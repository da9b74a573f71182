#include "engine/scene/attributes/settings.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

// clang-format off
const Attribute<double> duration({.name = "duration", .label = "Duration", .section = "Time", .owners = settings,
    .type = Number, .fallback = 10.0, .range = {0.001, 86'400}, .unit = "s",
    .help = "The length of the timeline."});
const Attribute<double> fps({.name = "fps", .label = "Frame rate", .section = "Time", .owners = settings,
    .type = Number, .fallback = 60.0, .range = {1, 1000}, .unit = "Hz",
    .help = "The frames that the playhead steps through."});

const Attribute<Vec3> gravity({.name = "gravity", .label = "Gravity", .section = "Physics",
    .owners = {NodeType::PhysicsRoot, Owner::Settings},
    .type = Vector, .fallback = Vec3(0, -9.81, 0), .unit = "m/s²", .animatable = true, .impact = geometry,
    .help = "In the root's own frame. In the settings, that of the default worlds."});
const Attribute<Vec3> gravity2d({.name = "gravity", .label = "Gravity", .section = "Physics",
    .owners = {NodeType::PhysicsRoot2D}, .type = Vector, .fallback = Vec3(0, -9.81, 0), .unit = "m/s²", .columns = 2,
    .animatable = true, .impact = geometry,
    .help = "In the 2D root's own plane."});
const Attribute<std::string> backend({.name = "backend", .label = "Backend", .section = "Physics",
    .owners = {NodeType::PhysicsRoot, NodeType::PhysicsRoot2D}, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of this world: `bullet` in 3D, `box2d` in 2D, or `builtin` in either. Empty "
            "follows `physics_backend`."});
const Attribute<std::string> physicsBackend({.name = "physics_backend", .label = "Backend", .section = "Physics",
    .owners = settings, .type = Text, .fallback = std::string(), .impact = geometry,
    .help = "The physics engine of worlds that name none. Empty takes the first one available."});
const Attribute<double> physicsHz({.name = "physics_hz", .label = "Step rate", .section = "Physics", .owners = settings,
    .type = Number, .fallback = 120.0, .range = {1, 10'000}, .unit = "Hz", .impact = geometry,
    .help = "Physics steps per second, in worlds whose root sets none."});
const Attribute<Whole> solverIterations({.name = "solver_iterations", .label = "Iterations", .section = "Physics",
    .owners = settings, .type = Integer, .fallback = Whole{20}, .range = {1, 1000}, .impact = geometry,
    .help = "The solver's effort in each step, in worlds whose root sets none."});
const Attribute<double> rootPhysicsHz({.name = "physics_hz", .label = "Step rate", .section = "Physics",
    .owners = {NodeType::PhysicsRoot, NodeType::PhysicsRoot2D}, .type = Number, .fallback = unsetNumber,
    .inherited = "settings'", .range = physicsHz.range, .unit = "Hz", .impact = geometry,
    .help = "If set, this world's steps per second."});
const Attribute<Whole> rootSolverIterations({.name = "solver_iterations", .label = "Iterations", .section = "Physics",
    .owners = {NodeType::PhysicsRoot, NodeType::PhysicsRoot2D}, .type = Integer, .fallback = unsetWhole,
    .inherited = "settings'", .range = solverIterations.range, .impact = geometry,
    .help = "If set, the solver's effort in each step of this world."});

const Attribute<std::string> layerNames({.name = "layer_names", .label = "Layer names", .section = "Layers",
    .owners = settings, .type = TextList, .fallback = std::string(), .impact = look,
    .help = "The names of the layers from 0 on. An empty one leaves its layer unnamed."});
const Attribute<Integers> ignoredLayerPairs({.name = "ignored_layer_pairs", .label = "Ignored pairs",
    .section = "Layers", .owners = settings, .type = IntegerRows, .fallback = Integers(), .range = notNegative,
    .columns = 2, .impact = geometry,
    .help = "Layers that do not collide, as `[[1, 2]]`. A pair with a layer above 31 has no effect."});
// clang-format on

} // namespace orrery::attr
