#pragma once

#include "engine/core/math.h"

#include <QString>

#include <assimp/scene.h>

#include <span>

namespace orrery {

/// The shortest decimal that rounds to the float, so that 0.1 is saved as 0.1.
double widen(float number);
Vec3 fromAssimp(const aiVector3D& vector);
Quat fromAssimp(const aiQuaternion& rotation);
Mat4 fromAssimp(const aiMatrix4x4& matrix);

/// Valid UTF-8, whatever the file held.
inline std::string fromAssimp(const aiString& text) {
    return QString::fromUtf8(text.C_Str()).trimmed().toStdString();
}

template <class T>
std::span<T> listOf(T* first, unsigned count) {
    return {first, first ? count : 0};
}

} // namespace orrery
