#include "engine/io/export/output_files.h"
#include "engine/io/export/placed_meshes.h"
#include "engine/io/export/writers.h"

namespace orrery::exporting {

Status writeStl(const Order& order) {
    const Tableau& tableau = order.moment.tableau;
    const std::vector<const Surface*> meshes = visibleMeshes(tableau);
    std::size_t triangles = 0;
    for (const Surface* surface : meshes) {
        triangles += surface->shape.mesh->triangles.size();
        if (surface->shape.mesh->triangles.empty())
            order.omissions.note("STL has no points or lines", surface->occurrence);
    }
    if (triangles > std::numeric_limits<std::uint32_t>::max())
        return fail("cannot write {}: STL cannot count {} triangles", order.path.toStdString(), triangles);

    const auto content = [&](const Sink& file) -> Status {
        std::string bytes = fmt::format("{:80}", "Orrery: " + order.axes.description());
        appendBytes(bytes, static_cast<std::uint32_t>(triangles));
        ORRERY_TRY(file(bytes));
        return forEachMesh(meshes, order.progress, [&](const Surface& surface) {
            const MeshData mesh = order.meshOf(surface);
            bytes.clear();
            for (const Triangle& triangle : mesh.triangles)
                appendBytes(bytes, normalOf(mesh, triangle), mesh.vertices[triangle.x], mesh.vertices[triangle.y],
                            mesh.vertices[triangle.z], std::uint16_t{0});
            return file(bytes);
        });
    };
    return ModelFiles(order.path).write(content, order.progress);
}

} // namespace orrery::exporting
