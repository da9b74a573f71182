#include "engine/core/turns.h"

#include "engine/core/portable_math.h"

namespace orrery {

Vec3 turnBetween(const Quat& from, const Quat& to) {
    Quat turn = to * conjugate(from);
    turn = turn.w < 0 ? -turn : turn;
    const Vec3 axis(turn.x, turn.y, turn.z);
    const double sine = length(axis);
    return sine == 0 ? axis : axis / sine * glm::radians(2 * portable::atan2Degrees(sine, turn.w));
}

} // namespace orrery
