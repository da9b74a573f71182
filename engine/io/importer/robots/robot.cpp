#include "engine/io/importer/robots/robot.h"
#include <algorithm>

namespace orrery::robots {

Pose Joint::motion(double coordinate) const {
    if (coordinate == 0)
        return {};
    const Pose own =
        kind == Kind::Slider ? Pose{{0, 0, coordinate}} : Pose{Vec3(0), quatFromEuler({0, 0, glm::degrees(coordinate)})};
    return frame * own * frame.inverse();
}

bool Link::collides() const {
    return std::ranges::any_of(shapes, [](const LinkShape& shape) { return shape.collision != ShapeCollision::None; });
}

std::vector<Pose> Robot::placesInFile() const {
    std::vector<Pose> places;
    for (const Link& link : links)
        places.push_back(link.parent == noIndex ? link.pose : places[link.parent] * link.pose);
    return places;
}

Pose Robot::poseAtZero(const Link& link) const {
    Pose pose = link.pose;
    for (const std::size_t joint : link.joints)
        pose = pose * joints[joint].motion(-joints[joint].reference);
    return pose;
}

bool Robot::isLedBy(std::size_t joint, std::size_t leader) const {
    while (joint != leader && joints[joint].follows)
        joint = joints[joint].follows->leader;
    return joint == leader;
}

Quat turnFromZ(const Vec3& direction) {
    const Vec3 unit = normalize(direction);
    return unit.z < 1e-12 - 1 ? Quat(0, 1, 0, 0) : normalize(Quat(1 + unit.z, -unit.y, unit.x, 0));
}

Mat3 tensorOf(std::span<const double, 6> entries) {
    const auto& [xx, yy, zz, xy, xz, yz] = std::array{entries[0], entries[1], entries[2], entries[3], entries[4], entries[5]};
    return {xx, xy, xz, xy, yy, yz, xz, yz, zz};
}

Mat3 turned(const Mat3& tensor, const Quat& rotation) {
    return mat3_cast(rotation) * tensor * transpose(mat3_cast(rotation));
}

} // namespace orrery::robots
