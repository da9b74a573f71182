#include "engine/physics/backends/box2d/box2d_world.h"

#include "engine/physics/backends/box2d/box2d_engine.h"
#include "engine/physics/dynamics/rigid_world.h"

namespace orrery {

std::unique_ptr<World> makeBox2dWorld(const WorldSettings& settings) {
    static constexpr rigid::Engine engine{box2d::makeBroadphase, {box2d::separate}, box2d::makeRowSolver};
    return rigid::makeRigidWorld(engine, settings);
}

} // namespace orrery
