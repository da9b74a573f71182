#include "engine/io/importer/robots/resources.h"
#include "engine/io/files/files.h"
#include "engine/io/importer/gltf/reader.h"
#include "engine/io/importer/robots/limits.h"
#include "engine/timeline/timeline.h"
#include <QRegularExpression>
#include "engine/scene/attributes/maps.h"
#include "engine/io/importer/robots/mesh_data.h"

namespace orrery::robots {
namespace {

constexpr double placeholderSide = 0.05;

std::vector<MeshPiece> piecesOf(const Scene& scene, const Mat3& turn) {
    const Tableau tableau = Timeline::of(scene)->at(0.0);
    std::vector<MeshPiece> pieces;
    for (const Surface& surface : tableau.timeline->surfaces()) {
        const Shape& shape = tableau.shapeOf(surface);
        const Node& node = tableau.nodeAt(surface.occurrence);
        const Mat4 matrix = Mat4(turn) * shape.meshPlacement(tableau.placements[surface.occurrence]).matrix();
        pieces.push_back({baked(*shape.mesh, matrix)});
        if (node.get(attr::material) != noMaterial)
            pieces.back().material = scene.materialOf(node);
    }
    return pieces;
}

} // namespace

Result<QString> Resources::locate(const std::string& reference, Companions::Kind kind) {
    static const QRegularExpression inPackage(R"(^\s*(?:(?:package|model)://+([^/]+)|(?:file://)?\$\(find ([^/)]+)\))/(.*))");
    const auto match = inPackage.match(QString::fromStdString(reference).replace('\\', '/'));
    if (!match.hasMatch())
        return draft_.findFile(reference, kind);

    const QString name = (match.captured(1) + match.captured(2)).trimmed();
    const auto [known, isNew] = packages_.try_emplace(name);
    if (isNew)
        known->second = findPackage(name, draft_.file());
    const std::optional<Package>& package = known->second;
    if (package && package->isTrusted)
        draft_.adoptFolder(package->folder);
    auto found = draft_.findFile(((package ? package->folder : name) + '/' + match.captured(3)).toStdString(), kind);
    if (!found && !package)
        return fail("the package \"{}\" is neither a folder above the robot nor on ROS_PACKAGE_PATH", name.toStdString());
    return found;
}

/// As in the tools of ROS, a Collada file's unit counts and its up axis does not, while glTF is always Y up.
Result<std::vector<MeshPiece>> Resources::readMesh(const QString& path) {
    const QFileInfo file(path);
    draft_.report(double(byPath_.size()) / double(byPath_.size() + 20), "Reading " + file.fileName().toStdString());
    const auto scene = draft_.readNested(path, 1, readMeshes_);
    ORRERY_TRY(scene);
    std::vector<MeshPiece> pieces = piecesOf(*scene, isGltf(file) ? transpose(turnToYUp(2)) : Mat3(1));
    if (pieces.empty())
        return fail("it has no triangles");
    return pieces;
}

std::span<const MeshPiece> Resources::mesh(const std::string& reference, const Element& user) {
    const auto [known, isNew] = byReference_.try_emplace(reference);
    if (!isNew)
        return known->second;
    const auto pieces =
        locate(reference, Companions::Kind::Data).and_then([&](const QString& path) -> Result<std::span<const MeshPiece>> {
            const QString real = realPathOf(path);
            if (!byPath_.contains(real))
                byPath_.emplace(real, readMesh(path));
            ORRERY_TRY(byPath_.at(real));
            return *byPath_.at(real);
        });
    if (pieces)
        return known->second = *pieces;
    draft_.warn(fmt::format("{} has a placeholder for \"{}\": {}", user.place(), cleanName(reference), pieces.error().message));
    return {};
}

void Resources::setTexture(Material& material, const std::string& reference) {
    if (!images_.contains(reference))
        images_.emplace(reference,
                        locate(reference, Companions::Kind::Image).and_then(readFile).and_then([](const QByteArray& bytes) {
                            return asPngOrJpeg(viewOf(bytes));
                        }));
    draft_.setTexture(material, attr::texture, reference, images_.at(reference));
}

void Resources::countShapes(std::size_t count, const Element& user) {
    shapes_ += count;
    if (shapes_ > mostShapes)
        user.refuse("passes the limit of {} shapes", mostShapes);
}

void makePlaceholder(LinkShape& shape) {
    shape.type = ShapeType::Box;
    shape.size = Vec3(placeholderSide);
    shape.material = plainMaterial("Missing mesh", {1, 0.2, 1, 1});
    shape.isDrawn = true;
}

Material plainMaterial(std::string_view name, const Vec4& color) {
    Material material;
    material.name = cleanName(name, "Material");
    material.set(attr::color, clamp(Vec3(color), 0.0, 1.0));
    setClamped(material, attr::opacity, color.a);
    return material;
}

} // namespace orrery::robots
