#include "engine/io/importer/robots/mjcf/meshes.h"
#include "engine/geometry/convex_hull.h"
#include "engine/io/importer/robots/mesh_data.h"

namespace orrery::robots::mjcf {
namespace {

MeshData inlineMeshOf(const Element& element) {
    const std::vector<double> coordinates = element.numbers("vertex", 9, noIndex);
    const std::vector<double> corners = element.numbers("face", 3, noIndex);
    if (coordinates.size() % 3 != 0 || corners.size() % 3 != 0)
        element.refuse("needs its vertices and faces in threes");
    std::vector<Vec3f> vertices;
    for (std::size_t first = 0; first < coordinates.size(); first += 3)
        vertices.emplace_back(coordinates[first], coordinates[first + 1], coordinates[first + 2]);
    if (corners.empty())
        return *convexHull(Points(std::move(vertices)));
    if (std::ranges::min(corners) < 0 || std::ranges::max(corners) >= double(vertices.size()))
        element.refuse("has a face with a vertex that it lacks");
    std::vector<Triangle> triangles;
    for (std::size_t first = 0; first < corners.size(); first += 3)
        triangles.emplace_back(corners[first], corners[first + 1], corners[first + 2]);
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

Mat3 cornersOf(const MeshData& mesh, const Triangle& triangle, const Vec3& origin) {
    return {Vec3(mesh.vertices[triangle.x]) - origin, Vec3(mesh.vertices[triangle.y]) - origin,
            Vec3(mesh.vertices[triangle.z]) - origin};
}

/// The tetrahedra between a point and each triangle, of which none counts as negative. The covariance is about the point.
Matter fannedFrom(const Vec3& apex, const MeshData& mesh) {
    Matter sum;
    for (const Triangle& triangle : mesh.triangles) {
        const Mat3 corners = cornersOf(mesh, triangle, apex);
        const double share = std::abs(determinant(corners)) / 6;
        const Vec3 total = corners * Vec3(1);
        sum.volume += share;
        sum.centre += share / 4 * total;
        sum.covariance += share / 20 * (corners * transpose(corners) + outerProduct(total, total));
    }
    return sum.volume > 0 ? Matter{sum.volume, apex + sum.centre / sum.volume, sum.covariance / sum.volume} : sum;
}

/// MuJoCo's default, which overrates a concave mesh.
Matter legacyMatterOf(const MeshData& mesh) {
    double area = 0;
    Vec3 moment(0);
    for (const Triangle& triangle : mesh.triangles) {
        const Mat3 corners = cornersOf(mesh, triangle, Vec3(0));
        const double share = length(cross(corners[1] - corners[0], corners[2] - corners[0]));
        area += share;
        moment += corners * Vec3(share / 3);
    }
    const Vec3 centre = fannedFrom(area > 0 ? moment / area : moment, mesh).centre;
    Matter matter = fannedFrom(centre, mesh);
    matter.centre = centre;
    return matter;
}

} // namespace

const Matter& Meshes::Asset::weighed() {
    if (!matter && weighing == "legacy")
        matter = legacyMatterOf(data);
    if (!matter || matter->volume == 0)
        matter = weighing == "exact" ? Matter::within(Mesh(data)) : Matter::within(*convexHull(data.vertices));
    return *matter;
}

Meshes::Meshes(const Model& model, Resources& resources) : model_(model), resources_(resources) {
    for (const Element* asset : contentsOf(model.root, "asset"))
        if (asset->tag == "mesh")
            elements_.emplace(assetNameOf(*asset), asset);
}

Meshes::Asset& Meshes::of(const Entry& geom) {
    const std::string name = geom.text("mesh");
    if (name.empty())
        geom.own().refuse("is a mesh, but names none");
    if (!elements_.contains(name))
        geom.own().refuse("has the mesh \"{}\", which is not among the assets", cleanName(name));
    if (!assets_.contains(name))
        assets_.emplace(name, read(*elements_.at(name)));
    return assets_.at(name);
}

Meshes::Asset Meshes::read(const Element& element) {
    const Entry entry = model_.defaults.entryOf(element);
    MeshData data;
    if (element.find("file"))
        data = merged(resources_.mesh(model_.compiler.pathOf(element, "meshdir"), element));
    else if (!element.numbers("vertex", 9, noIndex).empty())
        data = inlineMeshOf(element);
    const Pose reference{element.vector("refpos"), quatOf(element, "refquat")};
    const std::string_view weighing = entry.choice("inertia", {"legacy", "exact", "convex", "shell"});
    if (weighing == "shell")
        model_.leftOut.add("the inertia of shells, which weigh as solids");
    return {baked(std::move(data), Placement{reference.inverse()}.matrix()), entry.vector("scale", Vec3(1)),
            model_.compiler.settings().flag("exactmeshinertia") ? "exact" : weighing};
}

std::string assetNameOf(const Element& asset) {
    const QFileInfo file(QString::fromStdString(asset.text("file")).replace('\\', '/'));
    return asset.find("name") ? asset.text("name") : file.completeBaseName().toStdString();
}

} // namespace orrery::robots::mjcf
