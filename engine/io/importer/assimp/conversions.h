#pragma once

#include "engine/core/math.h"

#include <assimp/types.h>

#include <span>

namespace orrery::assimp {

Vec3 fromAssimp(const aiVector3D& vector);
Vec3 fromAssimp(const aiColor3D& color);
Quat fromAssimp(const aiQuaternion& rotation);
Mat4 fromAssimp(const aiMatrix4x4& matrix);

template <class T>
std::span<T> listOf(T* first, unsigned count) {
    return {first, first ? count : 0};
}

} // namespace orrery::assimp
