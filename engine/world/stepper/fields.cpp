#include "engine/world/stepper/fields.h"

namespace orrery {
namespace {

constexpr double airDensity = 1.2; // kg/m³. The drag coefficient is taken as 1.

Vec3 vectorOf(const Arrangement& world, std::size_t trigger, const Keyed<Vec3>& own) {
    const Vec3 vector = world.bodies[trigger].pose.rotation * own.at(world.def.timeOf(world.step));
    return world.def.isFlat ? Vec3(vector.x, vector.y, 0) : vector;
}

} // namespace

std::optional<Vec3> gravityIn(const Arrangement& world, std::size_t trigger) {
    const auto& gravity = world.def.bodies[trigger].field.gravity;
    return gravity ? std::optional(vectorOf(world, trigger, *gravity)) : std::nullopt;
}

Vec3 windImpulse(const Arrangement& world, std::size_t trigger, std::size_t body, const Vec3& velocity) {
    const Vec3 wind = vectorOf(world, trigger, world.def.bodies[trigger].field.wind);
    const Vec3 flow = wind - velocity;
    if (wind == Vec3(0))
        return Vec3(0);
    const Collider& collider = *world.colliders[body];
    const Vec3 size = collider.bounds.size();
    const Vec3 faces(size.y * size.z, size.x * size.z, size.x * size.y);
    const double airPerStep =
        airDensity / 2 * dot(faces, abs(conjugate(world.bodies[body].pose.rotation) * flow)) / world.def.stepsPerSecond;
    // Solved for the end of the step, so that no body is blown faster than the wind.
    return airPerStep / (1 + airPerStep / world.def.bodies[body].massWith(collider)) * flow;
}

} // namespace orrery
