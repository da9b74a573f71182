#pragma once

#include "recorders/c/record.h"

#include <btBulletDynamicsCommon.h>

#include <cstring>

namespace orrery::detail {

inline OrreryVec vecOf(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Bullet's own `getRotation` is slower. The four squares add up to 4, so one is large enough.
inline OrreryTurn turnOf(const btMatrix3x3& basis) {
    const btVector3 &x = basis[0], &y = basis[1], &z = basis[2];
    const auto scaled = [](btScalar square, const OrreryTurn& turn) -> OrreryTurn {
        const double factor = btScalar(0.5) / btSqrt(square);
        return {turn.x * factor, turn.y * factor, turn.z * factor, turn.w * factor};
    };
    if (const btScalar square = 1 + x.x() + y.y() + z.z(); square > 1)
        return scaled(square, {z.y() - y.z(), x.z() - z.x(), y.x() - x.y(), square});
    if (const btScalar square = 1 + x.x() - y.y() - z.z(); square > 1)
        return scaled(square, {square, x.y() + y.x(), x.z() + z.x(), z.y() - y.z()});
    if (const btScalar square = 1 - x.x() + y.y() - z.z(); square > 1)
        return scaled(square, {x.y() + y.x(), square, y.z() + z.y(), x.z() - z.x()});
    const btScalar square = 1 - x.x() - y.y() + z.z();
    return scaled(square, {x.z() + z.x(), y.z() + z.y(), square, y.x() - x.y()});
}

inline OrreryPose poseOf(const btTransform& transform) {
    return {vecOf(transform.getOrigin()), turnOf(transform.getBasis())};
}

inline btTransform shifted(const btVector3& origin) {
    return btTransform(btMatrix3x3::getIdentity(), origin);
}

/// A rotation whose Z is along `axis`.
inline btMatrix3x3 basisAlong(const btVector3& axis) {
    if (!(axis.length2() > 0))
        return btMatrix3x3::getIdentity();
    const btVector3 z = axis.normalized();
    btVector3 x;
    btVector3 y;
    btPlaneSpace1(z, x, y);
    return btMatrix3x3(x.x(), y.x(), z.x(), x.y(), y.y(), z.y(), x.z(), y.z(), z.z());
}

/// Tells cheaply whether values are still the same.
class Fingerprint {
public:
    template <class... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }
    uint64_t value() const { return value_; }

private:
    template <class Value>
    void addOne(const Value& value) {
        uint64_t bits = 0;
        static_assert(sizeof(Value) <= sizeof bits);
        std::memcpy(&bits, &value, sizeof(Value));
        value_ = (value_ << 23 | value_ >> 41) + bits * 0x9E3779B97F4A7C15U;
    }
    void addOne(const btVector3& vector) { add(vector.x(), vector.y(), vector.z()); }
    void addOne(const btTransform& transform) {
        add(transform.getOrigin(), transform.getBasis()[0], transform.getBasis()[1]);
    }

    uint64_t value_ = 1;
};

/// What a world can have that a capture cannot say.
enum Omission { SoftBodies, Actions, OwnGravity, SpecialFriction, SampledShapes, OtherLinkConstraints, OmissionCount };

/// For one, and for several.
inline constexpr const char* omissionWords[OmissionCount][2] = {
    {"soft body", "soft bodies"},
    {"action, such as a vehicle or a character's controller", "actions, such as vehicles or characters' controllers"},
    {"body whose gravity has a direction of its own", "bodies whose gravity has a direction of its own"},
    {"body with spinning or anisotropic friction, or soft contacts",
     "bodies with spinning or anisotropic friction, or soft contacts"},
    {"body whose shape is only close to the true one", "bodies whose shapes are only close to the true ones"},
    {"gear, spherical motor or other constraint of a multibody",
     "gears, spherical motors or other constraints of multibodies"}};

} // namespace orrery::detail
