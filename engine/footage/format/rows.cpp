#include "engine/footage/format/rows.h"

namespace orrery::captured {
namespace {

/// False for NaN too.
template <class Vector>
bool isWithinReach(const Vector& vector) {
    return dot(vector, vector) < 1e22F;
}

} // namespace

bool StateRow::isLost() const {
    return !(isWithinReach(position) && isWithinReach(rotation) && isWithinReach(velocity) && isWithinReach(spin));
}

void StateRow::follow(const StateRow& next, double unit) {
    const StateRow earlier = *this;
    *this = next;
    position *= unit;
    velocity *= static_cast<float>(unit);
    if (!isLost())
        return;
    if (!isWithinReach(position) || !isWithinReach(rotation)) {
        position = earlier.position;
        rotation = earlier.rotation;
    }
    velocity = spin = Vec3f(std::numeric_limits<float>::quiet_NaN());
}

} // namespace orrery::captured
