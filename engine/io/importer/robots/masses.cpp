#include "engine/io/importer/robots/masses.h"

namespace orrery::robots {
namespace {

constexpr double speckShare = 1e-5;
/// Of a link in a robot without any mass.
constexpr Inertial token{1e-3, Vec3(0), Mat3(1e-6)};

double traceOf(const Mat3& tensor) {
    return tensor[0].x + tensor[1].y + tensor[2].z;
}

/// A point or a rod has no inertia about some axis, and so gets a little.
Inertial withThickness(Inertial inertial) {
    const double trace = traceOf(inertial.tensor);
    const double least = 1e-6 * (trace > 0 ? trace : inertial.mass);
    for (int axis = 0; axis < 3; ++axis)
        if (inertial.tensor[axis][axis] == 0)
            inertial.tensor[axis][axis] = least;
    return inertial;
}

} // namespace

Inertial speckOf(const Inertial& neighbour) {
    return {speckShare * neighbour.mass, Vec3(0), Mat3(speckShare * std::abs(traceOf(neighbour.tensor)) / 3)};
}

std::vector<Inertial> simulatedMassesOf(const Robot& robot) {
    const std::vector<Link>& links = robot.links;
    std::vector<Inertial> nearest(links.size()); // Its own, or else its heaviest child's, or else its parent's.
    for (std::size_t index = links.size(); index-- > 0;) {
        const Link& link = links[index];
        if (link.inertial.mass > 0)
            nearest[index] = withThickness(link.inertial);
        if (link.parent != noIndex && nearest[index].mass > nearest[link.parent].mass)
            nearest[link.parent] = nearest[index];
    }
    std::vector<Inertial> masses;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const Link& link = links[index];
        if (nearest[index].mass == 0 && link.parent != noIndex)
            nearest[index] = nearest[link.parent];
        if (link.inertial.mass > 0)
            masses.push_back(nearest[index]);
        else
            masses.push_back(nearest[index].mass > 0 ? speckOf(nearest[index]) : token);
    }
    return masses;
}

} // namespace orrery::robots
