#include "engine/io/importer/robots/mjcf/looks.h"
#include "engine/io/importer/robots/mjcf/meshes.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/material_maps.h"

namespace orrery::robots::mjcf {
namespace {

Vec4 rgbaOf(const Entry& entry, double grey) {
    const auto [red, green, blue, alpha] = entry.numbers<4>("rgba", {grey, grey, grey, 1});
    return {red, green, blue, alpha};
}

Bytes chequerOf(const Vec3& first, const Vec3& second) {
    Pixels pixels{2, 2};
    for (const Vec3& color : {first, second, second, first})
        for (const double channel : {color.r, color.g, color.b, 1.0})
            pixels.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(channel, 0.0, 1.0))));
    return encodePng(pixels);
}

Vec3 meanColorOf(const Bytes& image) {
    const Pixels pixels = decodeImage(image.items()).value_or(Pixels{1, 1, {255, 255, 255, 255}});
    Vec3 sum(0);
    for (std::size_t first = 0; first < pixels.rgba.size(); first += 4)
        sum += Vec3(pixels.rgba[first], pixels.rgba[first + 1], pixels.rgba[first + 2]);
    return sum / (255.0 * pixels.width * pixels.height);
}

void tint(Material& material, const Vec3& color) {
    material.set(attr::color, round(clamp(material.get(attr::color) * color, 0.0, 1.0) * 1e4) / 1e4);
}

std::string textureNameOf(const Entry& material) {
    for (const Element* layer : material.own().all("layer"))
        if (layer->text("role") == "rgb" || layer->text("role") == "rgba")
            return layer->text("texture");
    return material.text("texture");
}

} // namespace

Looks::Looks(const Model& model, Resources& resources) : model_(model), resources_(resources) {
    for (const Element* asset : contentsOf(model.root, "asset"))
        assets_.emplace(std::pair(std::string_view(asset->tag), assetNameOf(*asset)), asset);
}

const Element& Looks::named(std::string_view tag, const std::string& name, const Element& user) const {
    const auto found = assets_.find({tag, name});
    if (found == assets_.end())
        user.refuse("has the {} \"{}\", which is not among the assets", tag, cleanName(name));
    return *found->second;
}

Material Looks::of(const Entry& geom, const LinkShape& shape) {
    const Vec4 own = rgbaOf(geom, 0.5);
    const std::string name = geom.text("material");
    if (name.empty()) {
        const glm::ivec3 levels(round(255.0 * clamp(Vec3(own), 0.0, 1.0)));
        return plainMaterial(fmt::format("Colour {:02X}{:02X}{:02X}", levels.r, levels.g, levels.b), own);
    }
    const Entry entry = model_.defaults.entryOf(named("material", name, geom.own()));
    Material material = plainMaterial(name, own == Vec4(0.5, 0.5, 0.5, 1) ? rgbaOf(entry, 1) : own);
    setClamped(material, attr::metallic, entry.number("metallic"));
    const double roughness = entry.number("roughness", -1);
    setClamped(material, attr::roughness, roughness >= 0 ? roughness : 0.9 - 0.6 * entry.number("shininess", 0.5));
    if (const double glow = entry.number("emission"); glow > 0) {
        material.set(attr::emissive, material.get(attr::color));
        setClamped(material, attr::emissiveStrength, glow);
    }
    if (!textureNameOf(entry).empty())
        addTexture(material, entry, shape);
    return material;
}

void Looks::addTexture(Material& material, const Entry& entry, const LinkShape& shape) {
    const Element& texture = named("texture", textureNameOf(entry), entry.own());
    const Vec3 first = texture.vector("rgb1", Vec3(0.8));
    const Vec3 second = texture.vector("rgb2", Vec3(0.5));
    if (texture.find("file")) {
        resources_.setTexture(material, model_.compiler.pathOf(texture, "texturedir"));
    } else if (texture.text("builtin") == "checker") {
        material.set(attr::texture, chequerOf(first, second));
        material.set(attr::pixelated, true);
    } else {
        return tint(material, texture.text("builtin") == "gradient" ? (first + second) / 2.0 : first);
    }

    if (shape.type == ShapeType::Mesh && shape.mesh.uvs.empty()) {
        const Bytes image = material.get(attr::texture);
        if (!meanColors_.contains(image.digest()))
            meanColors_.emplace(image.digest(), meanColorOf(image));
        material.attributes.reset(attr::texture);
        tint(material, meanColors_.at(image.digest()));
    } else if (shape.type != ShapeType::Mesh) {
        const auto [across, down] = entry.numbers<2>("texrepeat", {1, 1});
        const Vec3 halves = entry.flag("texuniform") && shape.type == ShapeType::Plane ? shape.size / 2.0 : Vec3(1);
        material.set(MapRows::of(Map::Color).tiling, clamp(Vec3(across, down, 0) * halves, Range{}.min, Range{}.max));
    }
}

} // namespace orrery::robots::mjcf
