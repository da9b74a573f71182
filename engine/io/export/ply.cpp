#include "engine/io/export/looks.h"
#include "engine/io/export/output_files.h"
#include "engine/io/export/placed_meshes.h"
#include "engine/io/export/writers.h"
#include "engine/scene/attributes/maps.h"

#include <algorithm>

namespace orrery::exporting {
namespace {

/// PLY is one mesh, so every vertex has a normal or none has.
class PlyWriter {
public:
    explicit PlyWriter(const Order& order)
        : order_(order), meshes_(visibleMeshes(order.moment.tableau)),
          hasNormals_(
              std::ranges::any_of(meshes_, [](const Surface* each) { return !each->shape.mesh->normals.empty(); })) {
        for (const Surface* surface : meshes_) {
            const Mesh& mesh = *surface->shape.mesh;
            vertices_ += verticesOf(mesh);
            faces_ += mesh.triangles.size();
            edges_ += mesh.triangles.empty() ? mesh.lines.size() / 2 : 0;
            if (!mesh.uvs.empty() && !surface->material->get(attr::texture).empty())
                order.omissions.note("PLY has no textures", *surface->material);
        }
    }

    Status write(const Sink& file) const {
        if (vertices_ > std::size_t{std::numeric_limits<std::int32_t>::max()})
            return fail("PLY cannot count {} vertices", vertices_);
        ORRERY_TRY(file(header()));
        ORRERY_TRY(writeEach(file, order_.progress.part(0, 0.6), &PlyWriter::addVertices));
        ORRERY_TRY(writeEach(file, order_.progress.part(0.6, 1), &PlyWriter::addFaces));
        return edges_ == 0 ? Status() : writeEach(file, order_.progress.part(1, 1), &PlyWriter::addEdges);
    }

private:
    /// Appends what a surface has of one element, given the number of its first vertex.
    using Element = void (PlyWriter::*)(std::string&, const Surface&, std::uint32_t) const;

    /// Among smooth meshes, a flat-shaded one needs three vertices of its own for each triangle.
    bool isSplit(const MeshData& mesh) const { return hasNormals_ && mesh.normals.empty() && !mesh.triangles.empty(); }
    std::size_t verticesOf(const MeshData& mesh) const {
        return isSplit(mesh) ? 3 * mesh.triangles.size() : mesh.vertices.size();
    }

    std::string header() const {
        std::string text = fmt::format("ply\nformat binary_little_endian 1.0\ncomment Orrery: {}\n"
                                       "element vertex {}\nproperty float x\nproperty float y\nproperty float z\n",
                                       order_.axes.description(), vertices_);
        if (hasNormals_)
            text += "property float nx\nproperty float ny\nproperty float nz\n";
        text += "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty uchar alpha\n";
        if (faces_ > 0)
            text += fmt::format("element face {}\nproperty list uchar int vertex_indices\n", faces_);
        if (edges_ > 0)
            text += fmt::format("element edge {}\nproperty int vertex1\nproperty int vertex2\n", edges_);
        return text + "end_header\n";
    }

    Status writeEach(const Sink& file, const Progress& progress, Element add) const {
        std::size_t first = 0;
        return forEachMesh(meshes_, progress, [&](const Surface& surface) {
            std::string bytes;
            (this->*add)(bytes, surface, static_cast<std::uint32_t>(first));
            first += verticesOf(*surface.shape.mesh);
            return file(bytes);
        });
    }

    void addVertices(std::string& bytes, const Surface& surface, std::uint32_t /*first*/) const {
        const MeshData mesh = order_.meshOf(surface);
        const Vec4 color = Look::of(order_.moment.tableau, surface).color;
        const auto encode = [](const Vec4& linear) {
            return glm::u8vec4(round(255.0 * clamp(Vec4(srgbOf(Vec3(linear)), linear.a), 0.0, 1.0)));
        };
        const glm::u8vec4 plain = encode(color);
        const auto add = [&](std::size_t vertex, const Vec3f& normal) {
            appendBytes(bytes, mesh.vertices[vertex]);
            if (hasNormals_)
                appendBytes(bytes, normal);
            appendBytes(bytes, mesh.colors.empty() ? plain : encode(color * Vec4(mesh.colors[vertex])));
        };
        if (isSplit(mesh)) {
            for (const Triangle& triangle : mesh.triangles)
                for (const unsigned vertex : {triangle.x, triangle.y, triangle.z})
                    add(vertex, normalOf(mesh, triangle));
        } else {
            for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex)
                add(vertex, mesh.normals.empty() ? Vec3f(0, 1, 0) : mesh.normals[vertex]);
        }
    }

    void addFaces(std::string& bytes, const Surface& surface, std::uint32_t first) const {
        const MeshData mesh = order_.meshOf(surface);
        for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face)
            appendBytes(bytes, std::uint8_t{3},
                        first + (isSplit(mesh) ? 3 * face + Triangle(0, 1, 2) : mesh.triangles[face]));
    }

    void addEdges(std::string& bytes, const Surface& surface, std::uint32_t first) const {
        if (surface.shape.mesh->triangles.empty())
            for (const std::int64_t end : surface.shape.mesh->lines)
                appendBytes(bytes, first + static_cast<std::uint32_t>(end));
    }

    const Order& order_;
    std::vector<const Surface*> meshes_;
    bool hasNormals_;
    std::size_t vertices_ = 0;
    std::size_t faces_ = 0;
    std::size_t edges_ = 0;
};

} // namespace

Status writePly(const Order& order) {
    const PlyWriter writer(order);
    return ModelFiles(order.path).write([&](const Sink& file) { return writer.write(file); }, order.progress);
}

} // namespace orrery::exporting
