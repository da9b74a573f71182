#include "engine/core/mesh.h"

#include "engine/core/triangle_tree.h"
#include "engine/core/weak_cache.h"

namespace orrery {

Digest MeshData::digest() const {
    Hasher hasher;
    hasher.add(vertices.digest(), triangles.digest(), normals.digest(), uvs.digest(), secondUvs.digest(),
               colors.digest(), lines.digest());
    return hasher.digest();
}

Mesh::Mesh(MeshData data) : MeshData(std::move(data)), key_(digest()) {
    for (const Vec3f& vertex : vertices)
        bounds_.add(Vec3(vertex));
}

Mesh::~Mesh() = default;

MeshPointer Mesh::shared(const MeshData& data) {
    static WeakCache<Mesh> cache;
    return cache.get(data.digest(), [&] { return std::make_shared<const Mesh>(data); });
}

void Mesh::buildIndex() const {
    std::call_once(indexed_, [this] { tree_ = std::make_unique<const TriangleTree>(vertices, triangles); });
}

std::optional<Intersection> Mesh::intersect(const Line& line) const {
    buildIndex();
    return tree_->intersect(line);
}

void Mesh::visitTriangles(const BoundsTest& mayMatter, const TriangleVisitor& visit) const {
    buildIndex();
    tree_->visitTriangles(mayMatter, visit);
}

} // namespace orrery
