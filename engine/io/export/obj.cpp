#include "engine/core/text.h"
#include "engine/io/export/looks.h"
#include "engine/io/export/output_files.h"
#include "engine/io/export/placed_meshes.h"
#include "engine/io/export/unique_names.h"
#include "engine/io/export/writers.h"
#include "engine/scene/attributes/material.h"

#include <QFileInfo>

#include <algorithm>
#include <map>
#include <utility>

namespace orrery::exporting {
namespace {

/// Readers split a line at its spaces, and give `#` and a backslash meanings of their own.
std::string asWord(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return static_cast<unsigned char>(letter) <= ' ' || letter == '#' || letter == '\\'; },
        '_');
    return text;
}

std::string colorText(const Vec3& srgb) {
    return fmt::format("{} {} {}", formatNumber(srgb.r), formatNumber(srgb.g), formatNumber(srgb.b));
}

/// The `.mtl` file and its images.
class MaterialLibrary {
public:
    MaterialLibrary(ModelFiles& files, Omissions& omissions)
        : files_(files), stem_(asWord(files.stem())), omissions_(omissions) {}

    const std::string& nameOf(const Look& look) {
        const auto [entry, isNew] = known_.try_emplace(look.key());
        if (isNew) {
            entry->second = names_.take(asWord(look.name));
            describe(look, entry->second);
        }
        return entry->second;
    }

    /// Gives the name of its file. No material can be added afterwards.
    std::string finish() { return files_.addCompanion(stem_ + ".mtl", text_); }

private:
    void describe(const Look& look, const std::string& name) {
        const Material& material = *look.material;
        const double smoothness = 1 - material.get(attr::roughness);
        text_ += fmt::format("newmtl {}\nKd {}\nKs 0.5 0.5 0.5\nKe {}\nNs {}\nPr {}\nPm {}\nd {}\nillum 2\n", name,
                             colorText(srgbOf(Vec3(look.color))), colorText(material.get(attr::emissive)),
                             formatNumber(1000 * smoothness * smoothness), formatNumber(material.get(attr::roughness)),
                             formatNumber(material.get(attr::metallic)), formatNumber(look.color.a));
        addMap(look, "map_Kd", Map::Color);
        addMap(look, "map_Ke", Map::Emissive);
        addMap(look, "norm", Map::Normal);
        if (look.image(Map::MetallicRoughness, omissions_) || look.image(Map::Occlusion, omissions_))
            omissions_.note("OBJ has no maps for metal and roughness or for occlusion", material);
        if (material.attributes.isSet(attr::sheen) || look.image(Map::Specular, omissions_) ||
            look.image(Map::SpecularTint, omissions_))
            omissions_.note("sheen and specular maps are left out", material);
        text_ += '\n';
    }

    void addMap(const Look& look, std::string_view keyword, Map map) {
        const Bytes* image = look.image(map, omissions_);
        if (!image)
            return;
        text_ +=
            fmt::format("{} {}\n", keyword, files_.addCompanion(imageFileName(stem_, *image), bytesOf(image->items())));
        if (look.layout(map) != look.mainLayout())
            omissions_.note("OBJ has one list of UVs, so all maps are laid out like the first", *look.material);
    }

    ModelFiles& files_;
    std::string stem_;
    Omissions& omissions_;
    UniqueNames names_;
    std::map<Digest, std::string> known_;
    std::string text_;
};

/// Numbers the vertices, texture coordinates and normals through the whole file.
class Geometry {
public:
    std::string textOf(const MeshData& mesh) {
        std::string text;
        const auto out = std::back_inserter(text);
        for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
            const Vec3f& vertex = mesh.vertices[index];
            fmt::format_to(out, "v {} {} {}", vertex.x, vertex.y, vertex.z);
            text += mesh.colors.empty() ? "\n" : ' ' + colorText(srgbOf(Vec3(mesh.colors[index]))) + '\n';
        }
        for (const Vec2f& uv : mesh.uvs)
            fmt::format_to(out, "vt {} {}\n", uv.x, 1 - uv.y);
        for (const Vec3f& normal : mesh.normals)
            fmt::format_to(out, "vn {:.6g} {:.6g} {:.6g}\n", normal.x, normal.y, normal.z);

        for (const Triangle& triangle : mesh.triangles) {
            text += 'f';
            for (int corner = 0; corner < 3; ++corner)
                addCorner(text, mesh, triangle[corner]);
            text += '\n';
        }
        if (mesh.triangles.empty())
            addSketch(text, mesh);
        vertices_ += mesh.vertices.size();
        uvs_ += mesh.uvs.size();
        normals_ += mesh.normals.size();
        return text;
    }

private:
    void addCorner(std::string& text, const MeshData& mesh, std::size_t vertex) const {
        const auto out = std::back_inserter(text);
        fmt::format_to(out, " {}", vertices_ + vertex);
        if (!mesh.uvs.empty())
            fmt::format_to(out, "/{}", uvs_ + vertex);
        if (!mesh.normals.empty())
            fmt::format_to(out, "{}/{}", mesh.uvs.empty() ? "/" : "", normals_ + vertex);
    }

    void addSketch(std::string& text, const MeshData& mesh) const {
        const auto numberAt = [&](std::size_t end) { return vertices_ + static_cast<std::size_t>(mesh.lines[end]); };
        for (std::size_t end = 1; end < mesh.lines.size(); end += 2)
            text += fmt::format("l {} {}\n", numberAt(end - 1), numberAt(end));
        for (std::size_t vertex = 0; vertex < mesh.vertices.size() && mesh.lines.empty(); ++vertex)
            text += fmt::format("p {}\n", vertices_ + vertex);
    }

    std::size_t vertices_ = 1;
    std::size_t uvs_ = 1;
    std::size_t normals_ = 1;
};

/// An export of ours starts with a comment and the name of its library.
void inheritLibrary(ModelFiles& files) {
    constexpr qint64 longestLine = 1024;
    QFile old(files.destination());
    if (QFileInfo(old).isFile() && old.open(QIODevice::ReadOnly) && old.readLine(longestLine).startsWith("# Orrery:"))
        if (const QByteArray line = old.readLine(longestLine); line.startsWith("mtllib "))
            files.inherit(line.mid(line.indexOf(' ')).trimmed().toStdString());
}

} // namespace

Status writeObj(const Order& order) {
    const Tableau& tableau = order.moment.tableau;
    const std::vector<const Surface*> meshes = visibleMeshes(tableau);
    ModelFiles files(order.path);
    inheritLibrary(files);
    MaterialLibrary library(files, order.omissions);
    for (const Surface* surface : meshes)
        library.nameOf(Look::of(tableau, *surface));
    const std::string libraryName = library.finish();

    const auto content = [&](const Sink& file) -> Status {
        ORRERY_TRY(file(fmt::format("# Orrery: {}\nmtllib {}\n", order.axes.description(), libraryName)));
        UniqueNames objects;
        Geometry geometry;
        std::size_t object = noIndex;
        return forEachMesh(meshes, order.progress, [&](const Surface& surface) {
            std::string heading;
            if (std::exchange(object, surface.occurrence) != surface.occurrence)
                heading = fmt::format("o {}\nusemtl {}\n", objects.take(asWord(tableau.nodeAt(object).name)),
                                      library.nameOf(Look::of(tableau, surface)));
            return file(heading + geometry.textOf(Look::of(tableau, surface).laidOut(order.meshOf(surface))));
        });
    };
    return files.write(content, order.progress);
}

} // namespace orrery::exporting
