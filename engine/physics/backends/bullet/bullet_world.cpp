#include "engine/physics/backends/bullet/bullet_world.h"

#include "engine/physics/backends/bullet/bullet_engine.h"
#include "engine/physics/dynamics/rigid_world.h"

namespace orrery {

std::unique_ptr<World> makeBulletWorld(const WorldSettings& settings) {
    static constexpr rigid::Engine engine{
        bullet::makeBroadphase, {bullet::separate, bullet::overlapBoxes}, bullet::makeRowSolver};
    return rigid::makeRigidWorld(engine, settings);
}

} // namespace orrery
