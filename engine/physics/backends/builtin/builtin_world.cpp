#include "engine/physics/backends/builtin/builtin_world.h"

#include "engine/physics/backends/builtin/builtin_engine.h"
#include "engine/physics/backends/builtin/geometry.h"
#include "engine/physics/dynamics/rigid_world.h"

namespace orrery {

Backend builtinBackend() {
    static constexpr rigid::Engine engine{builtin::makeBroadphase, {builtin::separatePieces}, builtin::makeRowSolver};
    return {.name = "builtin",
            .create = [](const WorldSettings& settings) { return rigid::makeRigidWorld(engine, settings); },
            .geometry = builtin::geometryOf};
}

} // namespace orrery
