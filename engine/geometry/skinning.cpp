#include "engine/geometry/skinning.h"

namespace orrery {

BoneMatrix boneMatrix(const Quads& binds, std::size_t bone, const Mat4& boneInMesh) {
    const Mat4 bind = transpose(Mat4(binds[3 * bone], binds[3 * bone + 1], binds[3 * bone + 2], Vec4(0, 0, 0, 1)));
    return BoneMatrix(boneInMesh * bind);
}

void applySkin(std::span<Vec3f> vertices, std::span<Vec3f> normals, const Quads& indices, const Quads& weights,
               std::span<const BoneMatrix> bones) {
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        BoneMatrix blend(0);
        float total = 0;
        for (std::size_t row = vertex; row < weights.size(); row += vertices.size()) {
            for (int slot = 0; slot < 4; ++slot) {
                if (const float weight = weights[row][slot]; weight > 0) {
                    blend += weight * bones[static_cast<std::size_t>(indices[row][slot])];
                    total += weight;
                }
            }
        }
        const Vec3f moved = blend * Vec4f(vertices[vertex], 1) / total;
        if (!isFinite(moved)) // No bone holds it, or one has left the range of a float.
            continue;
        vertices[vertex] = moved;
        if (!normals.empty())
            normals[vertex] =
                glm::mat3(cross(blend[1], blend[2]), cross(blend[2], blend[0]), cross(blend[0], blend[1])) *
                normals[vertex];
    }
}

void addScaled(std::span<Vec3f> points, const Points& offsets, float weight) {
    for (std::size_t index = 0; index < points.size(); ++index)
        points[index] += weight * offsets[index];
}

} // namespace orrery
