#include "engine/core/placement.h"

namespace orrery {
namespace {

/// The rotation that keeps the direction of the first column and the plane of the first two.
Quat nearestRotation(const Mat3& linear, const Quat& whenFlat) {
    const Vec3 x = normalize(linear[0]);
    const Vec3 z = normalize(cross(x, linear[1]));
    if (!isFinite(z))
        return whenFlat;
    return normalize(quat_cast(Mat3(x, cross(z, x), z)));
}

} // namespace

Transform decompose(const Mat4& matrix) {
    const Mat3 linear(matrix);
    const Quat rotation = nearestRotation(linear, noRotation);
    const Placement rest{.stretch = transpose(mat3_cast(rotation)) * linear};
    return {Vec3(matrix[3]), rotation, rest.scale()};
}

Placement Placement::child(const Transform& local) const {
    Placement result{{apply(local.position), pose.rotation}, stretch};
    if (local.rotation != noRotation) {
        Quat turn = local.rotation;
        if (stretch != Mat3(stretch[0].x)) {
            const Mat3 turned = stretch * mat3_cast(local.rotation);
            turn = nearestRotation(turned, local.rotation);
            result.stretch = transpose(mat3_cast(turn)) * turned;
        }
        result.pose.rotation = pose.rotation * turn;
    }
    for (int axis = 0; axis < 3; ++axis)
        result.stretch[axis] *= local.scale[axis];
    return result;
}

Transform Placement::localOf(const Placement& target) const {
    const Pose relative = pose.inverse() * target.pose;
    if (isFlat())
        return {relative.position, relative.rotation, target.scale()};
    if (stretch == Mat3(stretch[0].x))
        return {relative.position / stretch[0].x, relative.rotation, target.scale() / stretch[0].x};
    return decompose(inverse(matrix()) * target.matrix());
}

Mat4 Placement::matrix() const {
    Mat4 result(linear());
    result[3] = Vec4(pose.position, 1);
    return result;
}

Line Placement::toLocal(const Line& line) const {
    const Mat3 back = inverse(linear());
    return {back * (line.origin - pose.position), back * line.direction};
}

} // namespace orrery
