#include "engine/physics/dynamics/inertia.h"

#include "engine/core/portable_math.h"

#include <algorithm>
#include <array>

namespace orrery::rigid {
namespace {

/// Jacobi's method. Leaves the moments on the diagonal, and returns their axes.
Mat3 diagonalise(Mat3& tensor) {
    Mat3 axes(1);
    for (int turn = 0; turn < 24; ++turn) {
        const int p = turn % 3;
        const int q = (p + 1) % 3;
        if (!(std::abs(tensor[p][q]) > 1e-14 * (tensor[p][p] + tensor[q][q])))
            continue;
        const double cotangent = (tensor[q][q] - tensor[p][p]) / (2 * tensor[p][q]);
        const double tangent =
            std::copysign(1 / (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1)), cotangent);
        Mat3 rotation(1);
        rotation[p][p] = rotation[q][q] = 1 / std::sqrt(tangent * tangent + 1);
        rotation[q][p] = tangent * rotation[p][p];
        rotation[p][q] = -rotation[q][p];
        tensor = transpose(rotation) * tensor * rotation;
        axes = axes * rotation;
    }
    return axes;
}

} // namespace

Quat rotationBy(const Vec3& turn) {
    const double square = dot(turn, turn) / 4;
    if (square < 0.004) {
        const double cosine = 1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56)));
        const double sine = 1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72)));
        return {cosine, turn * (sine / 2)};
    }
    const double half = std::sqrt(square);
    const auto [sine, cosine] = portable::sinCosDegrees(glm::degrees(half));
    return {cosine, turn * (sine / (2 * half))};
}

Inertia::Inertia(const Mat3& tensor, const Vec3& freeToTurn) : freeToTurn_(freeToTurn) {
    Mat3 principal = tensor;
    const Mat3 axes = diagonalise(principal);
    const Vec3 moments(principal[0].x, principal[1].y, principal[2].z);
    if (!isFinite(moments) || !(largest(moments) > 0))
        return;
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return std::pair(moments[axis], axis); });
    moments_ = glm::max(Vec3(moments[order[0]], moments[order[1]], moments[order[2]]), 1e-7 * largest(moments));
    axes_ = normalize(quat_cast(Mat3(axes[order[0]], axes[order[1]], cross(axes[order[0]], axes[order[1]]))));
}

Inertia Inertia::raisedTo(const Vec3& moments) const {
    Inertia raised = *this;
    raised.moments_ = glm::max(moments_, moments);
    return raised;
}

void Inertia::describe(Mobile& mobile, const Quat& rotation) const {
    if (isEven()) {
        mobile.inertia = diagonal(freeToTurn_ * moments_.z + (1.0 - freeToTurn_));
        mobile.inverseInertia = diagonal(freeToTurn_ / moments_.z);
        return;
    }
    const Mat3 axes = mat3_cast(rotation * axes_);
    const auto inWorld = [&](const Vec3& values) {
        return Mat3(axes[0] * values.x, axes[1] * values.y, axes[2] * values.z) * transpose(axes);
    };
    mobile.inertia = inWorld(moments_);
    if (freeToTurn_ == Vec3(1)) {
        mobile.inverseInertia = inWorld(1.0 / moments_);
        return;
    }
    // An axle takes whatever torque would turn it about a locked axis.
    const Mat3 free = diagonal(freeToTurn_);
    mobile.inertia = free * mobile.inertia * free + diagonal(1.0 - freeToTurn_);
    mobile.inverseInertia = free * inverse(mobile.inertia) * free;
}

/// The motion is that of a ball with the middle moment, and of two turns about the body's other axes. Each of the
/// three is known exactly, and only those two need to take turns.
void Inertia::turn(Quat& rotation, Vec3& spin, double seconds) const {
    if (spin == Vec3(0))
        return;
    if (isEven() || freeToTurn_ != Vec3(1)) {
        rotation = normalize(rotationBy(spin * seconds) * rotation);
        return;
    }

    Quat axes = rotation * axes_;
    Vec3 momentum = moments_ * (conjugate(axes) * spin);
    const Vec3 inWorld = axes * momentum;
    const Vec3 rates = 1.0 / moments_ - 1 / moments_.y;
    const auto turnAbout = [&](int axis, double time) {
        const Quat turn = rotationBy(unitAxis(axis) * (rates[axis] * momentum[axis] * time));
        axes *= turn;
        momentum = conjugate(turn) * momentum;
    };
    const double wobble = seconds * length(momentum) * std::sqrt(std::abs(rates.x * rates.z));
    const int parts = wobble < 1.6 ? 1 + static_cast<int>(wobble * 20) : 32;
    for (int part = 0; part < parts; ++part) {
        turnAbout(2, seconds / parts / 2);
        turnAbout(0, seconds / parts);
        turnAbout(2, seconds / parts / 2);
    }
    axes = normalize(rotationBy(inWorld * (seconds / moments_.y)) * axes);
    rotation = axes * conjugate(axes_);
    spin = axes * (momentum / moments_);
}

} // namespace orrery::rigid
