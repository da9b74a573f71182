#include "engine/io/importer/gltf/materials.h"

#include "engine/io/importer/gltf/specular_glossiness.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"

#include <algorithm>
#include <utility>

namespace orrery::gltf {
namespace {

/// Glass is not refracted, but must not hide what lies behind it.
constexpr double opacityOfGlass = 0.25;

const tinygltf::Value& specularGlossinessOf(const tinygltf::Material& source) {
    return member(source.extensions, "KHR_materials_pbrSpecularGlossiness");
}

const tinygltf::Value& transmissionOf(const tinygltf::Material& source) {
    return member(source.extensions, "KHR_materials_transmission");
}

/// Opacity is the same all over, so it cannot stand for glass that a map tells from the rest.
bool isGlassInPlaces(const Material& material, const tinygltf::Material& source) {
    return transmissionOf(source).Has("transmissionTexture") ||
           (material.get(attr::metallic) >= 1 && material.attributes.isSet(attr::metallicRoughnessTexture));
}

void setAlpha(Material& material, const tinygltf::Material& source, double alpha) {
    if (source.alphaMode == "MASK") {
        material.set(attr::alphaMode, toValue(AlphaMode::Mask));
        setClamped(material, attr::alphaCutoff, source.alphaCutoff > 0 ? source.alphaCutoff / std::max(alpha, 0.0) : 0);
    } else if (source.alphaMode == "BLEND") {
        material.set(attr::alphaMode, toValue(AlphaMode::Blend));
        setClamped(material, attr::opacity, alpha);
    }
    if (!isGlassInPlaces(material, source) && material.get(attr::metallic) < 1)
        setClamped(
            material, attr::opacity,
            material.get(attr::opacity) *
                glm::mix(1.0, opacityOfGlass, numberOr(member(transmissionOf(source), "transmissionFactor"), 0)));
}

void setReflections(Material& material, const tinygltf::Material& source) {
    const tinygltf::Value& specular = member(source.extensions, "KHR_materials_specular");
    setClamped(material, attr::specular, numberOr(member(specular, "specularFactor"), 1));
    material.set(attr::specularTint,
                 clamp(vectorOr(numbersIn(member(specular, "specularColorFactor")), Vec3(1)), 0.0, Range{}.max));
    setClamped(material, attr::ior, numberOr(member(member(source.extensions, "KHR_materials_ior"), "ior"), 1.5));
    if (const tinygltf::Value& sheen = member(source.extensions, "KHR_materials_sheen"); sheen.IsObject()) {
        material.set(attr::sheen, srgbOf(vectorOr(numbersIn(member(sheen, "sheenColorFactor")), Vec3(0))));
        setClamped(material, attr::sheenRoughness, numberOr(member(sheen, "sheenRoughnessFactor"), 0));
    }
}

/// The maps must be set already.
void setFactors(Material& material, const tinygltf::Material& source) {
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    Vec4 color = vectorOr(pbr.baseColorFactor, Vec4(1));
    if (const tinygltf::Value& older = specularGlossinessOf(source); older.IsObject()) {
        color = vectorOr(numbersIn(member(older, "diffuseFactor")), Vec4(1));
        convertSpecularGlossiness(material, {Vec3(color), vectorOr(numbersIn(member(older, "specularFactor")), Vec3(1)),
                                             numberOr(member(older, "glossinessFactor"), 1)});
    } else {
        material.set(attr::color, srgbOf(color));
        setClamped(material, attr::metallic, pbr.metallicFactor);
        setClamped(material, attr::roughness, pbr.roughnessFactor);
    }
    setAlpha(material, source, color.a);
    setReflections(material, source);

    // Without its map, a glow would cover the whole surface.
    if (source.emissiveTexture.index < 0 || material.attributes.isSet(attr::emissiveTexture))
        material.set(attr::emissive, srgbOf(vectorOr(source.emissiveFactor, Vec3(0))));
    setClamped(material, attr::emissiveStrength,
               numberOr(member(member(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1));
    setClamped(material, attr::normalScale, source.normalTexture.scale);
    setClamped(material, attr::occlusionStrength, source.occlusionTexture.strength);
    material.set(attr::singleSided, !source.doubleSided);
    material.set(attr::unlit, source.extensions.contains("KHR_materials_unlit"));
}

/// The two sets that the most telling maps use. Sets 0 and 1 keep their places.
void chooseSets(Look& look, std::span<const TextureUse> uses) {
    std::vector<int> sets;
    for (const TextureUse& use : uses)
        if (sets.size() < 2 && std::ranges::count(sets, use.set) == 0)
            sets.push_back(use.set);
    for (const int set : sets)
        if (set != look.uvs && set != look.secondUvs)
            (std::ranges::count(sets, look.uvs) == 0 ? look.uvs : look.secondUvs) = set;
}

} // namespace

const Look& Materials::look(int index) {
    if (!looks_.contains(index)) {
        const tinygltf::Material* source = itemAt(model_.materials, index);
        if (!source && index != -1)
            draft_.warn(fmt::format("material {} does not exist", index));
        looks_.emplace(index, source ? convert(*source, index) : Look());
    }
    return looks_.at(index);
}

Look Materials::convert(const tinygltf::Material& source, int index) {
    Look look{.name = cleanName(source.name)};
    Material material;
    material.name = cleanName(source.name, fmt::format("Material {}", index + 1));
    setMaps(material, look, source);
    setFactors(material, source);
    warnOfLosses(material, source);
    look.material = draft_.builder().add(std::move(material));
    return look;
}

void Materials::setMaps(Material& material, Look& look, const tinygltf::Material& source) {
    const std::vector<TextureUse> uses = textureUsesOf(source);
    chooseSets(look, uses);
    if (!uses.empty())
        textures_.samplingOf(uses.front()).setOn(material);
    for (TextureUse use : uses) {
        if (use.set != look.uvs && use.set != look.secondUvs) {
            draft_.warn(
                fmt::format("the {} of the material \"{}\" is left out: it needs TEXCOORD_{}, a third set of UVs",
                            MapRows::of(use.map).image.name, material.name, use.set));
            continue;
        }
        use.layout.onSecondUvs = use.set == look.secondUvs;
        use.layout.setOn(material, use.map);
        textures_.samplingOf(use).setOn(material, use.map);
        textures_.setImage(material, use);
    }
}

void Materials::warnOfLosses(const Material& material, const tinygltf::Material& source) {
    if (isGlassInPlaces(material, source) && numberOr(member(transmissionOf(source), "transmissionFactor"), 0) > 0)
        draft_.warn(fmt::format(
            "the KHR_materials_transmission of the material \"{}\" is left out, since a map varies it", material.name));
    if (specularGlossinessOf(source).IsObject() && material.attributes.isSet(attr::metallicRoughnessTexture) &&
        MapLayout::of(material, Map::Color) != MapLayout::of(material, Map::MetallicRoughness))
        draft_.warn(fmt::format("the colours of the material \"{}\" are approximate, since its diffuseTexture and its "
                                "specularGlossinessTexture are laid out differently",
                                material.name));
}

} // namespace orrery::gltf
