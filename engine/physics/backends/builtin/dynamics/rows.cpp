#include "engine/physics/backends/builtin/dynamics/rows.h"

namespace orrery::builtin {
namespace {

/// Takes out what a torque about each locked axis would undo.
Mat withLocks(Mat inverseInertia, const Vec& freeToTurn) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (freeToTurn[axis] != 0)
            continue;
        const Vec response = inverseInertia[axis];
        for (std::size_t column = 0; column < 3; ++column) {
            if (response[axis] > 0)
                inverseInertia[column] -= response * (response[column] / response[axis]);
            inverseInertia[column][axis] = 0;
        }
        inverseInertia[axis] = {};
    }
    return inverseInertia;
}

} // namespace

Stance Stance::of(const Body& body) {
    const Build& build = *body.build;
    Stance stance{body.place.rotation.axes()};
    if (build.shape && build.kind != Build::Kind::Static)
        stance.reach = length(abs(build.shape->bounds.centre() - build.centre) + build.shape->bounds.extents());
    if (body.isDynamic()) {
        stance.inverseInertia =
            withLocks(stance.axes * build.inverseInertia * stance.axes.transposed(), build.freeToTurn);
        stance.freeToMove = build.freeToMove;
        stance.mass = build.mass;
    }
    return stance;
}

Fixed shareOfFirst(Fixed firstMass, Fixed secondMass) {
    if (firstMass == 0 || secondMass == 0)
        return firstMass == 0 ? 0 : 1;
    return secondMass / (firstMass + secondMass);
}

} // namespace orrery::builtin
