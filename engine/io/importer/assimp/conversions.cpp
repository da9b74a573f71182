#include "engine/io/importer/assimp/conversions.h"

#include "engine/core/text.h"

#include <fmt/format.h>

namespace orrery {

double widen(float number) {
    return parseNumber(fmt::to_string(number)).value_or(number);
}

Vec3 fromAssimp(const aiVector3D& vector) {
    return {widen(vector.x), widen(vector.y), widen(vector.z)};
}

Quat fromAssimp(const aiQuaternion& rotation) {
    const Quat wide(rotation.w, rotation.x, rotation.y, rotation.z);
    return length(wide) > 1e-6 ? normalize(wide) : noRotation;
}

Mat4 fromAssimp(const aiMatrix4x4& matrix) {
    Mat4 result(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            result[column][row] = widen(matrix[static_cast<unsigned>(row)][column]);
    return result;
}

} // namespace orrery
