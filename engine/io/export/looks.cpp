#include "engine/io/export/looks.h"

#include "engine/io/export/output_files.h"
#include "engine/scene/attributes/look.h"

#include <glm/gtc/color_space.hpp>

#include <utility>

namespace orrery::exporting {

Look Look::of(const Tableau& tableau, const Surface& surface) {
    const Material& material = *surface.material;
    const Vec4 tint(tableau.appearances[surface.occurrence].tint);
    const Mesh& mesh = *surface.shape.mesh;
    return {&material, Vec4(linearOf(material.get(attr::color) * Vec3(tint)), material.get(attr::opacity) * tint.a),
            !mesh.uvs.empty(), !mesh.uvs.empty() && !mesh.secondUvs.empty(),
            material.name.empty() ? tableau.nodeAt(surface.occurrence).name : material.name};
}

Digest Look::key() const {
    Hasher hasher;
    hasher.add(material, color);
    for (const Map map : allMaps)
        if (material->attributes.isSet(MapRows::of(map).image))
            hasher.add(hasUvs, layout(map).onSecondUvs);
    return hasher.digest();
}

const Bytes* Look::image(Map map, Omissions& omissions) const {
    const Bytes& bytes = material->get(MapRows::of(map).image);
    if (bytes.empty() || !hasUvs)
        return nullptr;
    if (!imageKind(bytes).empty())
        return &bytes;
    omissions.note("an image that is neither PNG nor JPEG is left out", *material);
    return nullptr;
}

MapLayout Look::layout(Map map) const {
    MapLayout own = MapLayout::of(*material, map);
    own.onSecondUvs = own.onSecondUvs && hasSecondUvs;
    return own;
}

MapLayout Look::mainLayout() const {
    for (const Map map : allMaps)
        if (material->attributes.isSet(MapRows::of(map).image))
            return layout(map);
    return {};
}

MeshData Look::laidOut(MeshData mesh) const {
    const MapLayout shared = mainLayout();
    const glm::dmat2 axes = shared.axes();
    std::vector<Vec2f> uvs;
    for (const Vec2f& uv : shared.onSecondUvs ? mesh.secondUvs : mesh.uvs)
        uvs.emplace_back(axes * Vec2(uv) + shared.offset);
    mesh.uvs = TexCoords(std::move(uvs));
    return mesh;
}

std::string_view imageKind(const Bytes& image) {
    const std::string_view start = bytesOf(image.items());
    if (start.starts_with("\x89PNG"))
        return "png";
    return start.starts_with("\xFF\xD8\xFF") ? "jpeg" : "";
}

std::string imageFileName(std::string_view stem, const Bytes& image) {
    return fmt::format("{}-{:.10}.{}", stem, image.digest().hex(), imageKind(image) == "png" ? "png" : "jpg");
}

Vec3 linearOf(const Vec3& srgb) {
    return clamp(convertSRGBToLinear(srgb), 0.0, 1.0);
}

Vec3 srgbOf(const Vec3& linear) {
    constexpr double gamma = 2.4; // Without it, glm rounds the exponent.
    return convertLinearToSRGB(linear, gamma);
}

} // namespace orrery::exporting
