#include "engine/analysis/principal_inertia.h"

#include "engine/physics/dynamics/inertia.h"

namespace orrery {

PrincipalInertia PrincipalInertia::of(const Mat3& tensor) {
    Mat3 clean = tensor;
    double shift = 0;
    for (int column = 0; column < 3; ++column) {
        for (int row = 0; row < 3; ++row) {
            // The rounding in a mesh of a cube would turn its axes any way.
            if (std::abs(tensor[column][row]) < 1e-5 * std::min(tensor[column][column], tensor[row][row]))
                clean[column][row] = 0;
            shift += 2 * std::abs(tensor[column][row]);
        }
    }
    if (shift == 0)
        return {};
    // The solver raises moments that are not positive. After the shift, which keeps the axes, all are.
    const rigid::Inertia shifted(clean + Mat3(shift), Vec3(1));
    return {shifted.moments() - shift, shifted.axes()};
}

Vec3 PrincipalInertia::boxSize(double mass) const {
    return sqrt(glm::max(6 / mass * (moments.x + moments.y + moments.z - 2.0 * moments), 0.0));
}

} // namespace orrery
