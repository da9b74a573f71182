#include "engine/io/importer/assimp/conversions.h"

namespace orrery::assimp {
Vec3 fromAssimp(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Vec3 fromAssimp(const aiColor3D& color) {
    const Vec3 wide(color.r, color.g, color.b);
    return isFinite(wide) ? max(wide, 0.0) : Vec3(0);
}

Quat fromAssimp(const aiQuaternion& rotation) {
    const Quat wide(rotation.w, rotation.x, rotation.y, rotation.z);
    return length(wide) > 1e-6 ? normalize(wide) : noRotation;
}

Mat4 fromAssimp(const aiMatrix4x4& matrix) {
    Mat4 result(1);
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            if (const float number = matrix[static_cast<unsigned>(row)][column]; std::isfinite(number))
                result[column][row] = number;
    return result;
}

} // namespace orrery::assimp
