#include "engine/io/export/gltf/parts.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"

#include <array>
#include <utility>

namespace orrery::exporting::gltf {
namespace {

constexpr int nearest = 9728;
constexpr int linear = 9729;
constexpr int nearestWithMipmaps = 9986;
constexpr int linearWithMipmaps = 9987;

int codeOf(TextureWrap wrap) {
    constexpr std::array codes{10497, 33071, 33648};
    return codes[static_cast<std::size_t>(wrap)];
}

OrderedJson samplerOf(const Sampling& sampling) {
    return {{"magFilter", sampling.pixelated ? nearest : linear},
            {"minFilter", sampling.pixelated ? nearestWithMipmaps : linearWithMipmaps},
            {"wrapS", codeOf(sampling.wrapU)},
            {"wrapT", codeOf(sampling.wrapV)}};
}

/// Without a member, there is no need of it.
void addExtension(Asset& asset, OrderedJson& entry, const std::string& name, OrderedJson members) {
    if (!members.empty())
        asset.extend(entry, name) = std::move(members);
}

OrderedJson transformOf(const MapLayout& layout) {
    OrderedJson transform;
    if (layout.offset != Vec2(0))
        transform["offset"] = floatsOf({layout.offset, 0, 0}, 2);
    if (layout.rotation != 0)
        transform["rotation"] = floatOf(glm::radians(layout.rotation));
    if (layout.tiling != Vec2(1))
        transform["scale"] = floatsOf({layout.tiling, 0, 0}, 2);
    return transform;
}

/// Null if the look has no such map.
OrderedJson* addMap(Draft& draft, const Look& look, Map map, OrderedJson& owner, const char* key) {
    const Bytes* image = look.image(map, draft.omissions);
    if (!image)
        return nullptr;
    Asset& asset = draft.asset;
    const OrderedJson texture{{"sampler", asset.share("samplers", samplerOf(Sampling::of(*look.material, map)))},
                              {"source", asset.addImage(*image)}};
    const MapLayout layout = look.layout(map);
    OrderedJson& use = owner[key];
    use["index"] = asset.share("textures", texture);
    if (layout.onSecondUvs)
        use["texCoord"] = 1;
    addExtension(asset, use, "KHR_texture_transform", transformOf(layout));
    return &use;
}

void addAlpha(Draft& draft, const Look& look, OrderedJson& entry) {
    const AlphaMode mode = look.material->get(attr::alphaMode);
    if (mode == AlphaMode::Blend || look.color.a < 1) {
        entry["alphaMode"] = "BLEND";
        if (mode == AlphaMode::Mask)
            draft.omissions.note("a mask that is also faded is blended instead", *look.material);
    } else if (mode == AlphaMode::Mask) {
        entry["alphaMode"] = "MASK";
        entry["alphaCutoff"] = floatOf(look.material->get(attr::alphaCutoff));
    }
}

void addSpecular(Draft& draft, const Look& look, OrderedJson& entry) {
    const Material& material = *look.material;
    OrderedJson specular;
    if (material.attributes.isSet(attr::specular))
        specular["specularFactor"] = floatOf(material.get(attr::specular));
    if (material.attributes.isSet(attr::specularTint))
        specular["specularColorFactor"] = floatsOf({material.get(attr::specularTint), 0}, 3);
    addMap(draft, look, Map::Specular, specular, "specularTexture");
    addMap(draft, look, Map::SpecularTint, specular, "specularColorTexture");
    addExtension(draft.asset, entry, "KHR_materials_specular", std::move(specular));
    if (const double ior = material.get(attr::ior); material.attributes.isSet(attr::ior))
        draft.asset.extend(entry, "KHR_materials_ior")["ior"] =
            floatOf(ior > 0 && ior < 1 ? 1 / ior : ior); // glTF forbids these, and the inverse reflects as much.
}

void addSheen(Draft& draft, const Look& look, OrderedJson& entry) {
    const Material& material = *look.material;
    if (!material.attributes.isSet(attr::sheen))
        return;
    OrderedJson sheen{{"sheenColorFactor", floatsOf({linearOf(material.get(attr::sheen)), 0}, 3)},
                      {"sheenRoughnessFactor", floatOf(material.get(attr::sheenRoughness))}};
    addMap(draft, look, Map::Sheen, sheen, "sheenColorTexture");
    addMap(draft, look, Map::SheenRoughness, sheen, "sheenRoughnessTexture");
    addExtension(draft.asset, entry, "KHR_materials_sheen", std::move(sheen));
}

void addGlow(Draft& draft, const Look& look, OrderedJson& entry) {
    const Material& material = *look.material;
    addMap(draft, look, Map::Emissive, entry, "emissiveTexture");
    if (!material.attributes.isSet(attr::emissive))
        return;
    entry["emissiveFactor"] = floatsOf({linearOf(material.get(attr::emissive)), 0}, 3);
    if (material.attributes.isSet(attr::emissiveStrength))
        draft.asset.extend(entry, "KHR_materials_emissive_strength")["emissiveStrength"] =
            floatOf(material.get(attr::emissiveStrength));
}

OrderedJson describe(Draft& draft, const Look& look) {
    const Material& material = *look.material;
    OrderedJson shading{{"baseColorFactor", floatsOf(look.color, 4)},
                        {"metallicFactor", floatOf(material.get(attr::metallic))},
                        {"roughnessFactor", floatOf(material.get(attr::roughness))}};
    addMap(draft, look, Map::Color, shading, "baseColorTexture");
    addMap(draft, look, Map::MetallicRoughness, shading, "metallicRoughnessTexture");

    OrderedJson entry{{"name", draft.materialNames.take(look.name)},
                      {"pbrMetallicRoughness", shading},
                      {"doubleSided", !material.get(attr::singleSided)}};
    if (OrderedJson* bumps = addMap(draft, look, Map::Normal, entry, "normalTexture"))
        (*bumps)["scale"] = floatOf(material.get(attr::normalScale));
    if (OrderedJson* occlusion = addMap(draft, look, Map::Occlusion, entry, "occlusionTexture"))
        (*occlusion)["strength"] = floatOf(material.get(attr::occlusionStrength));
    addAlpha(draft, look, entry);
    addGlow(draft, look, entry);
    if (material.get(attr::unlit)) { // glTF forbids the other two beside it.
        draft.asset.extend(entry, "KHR_materials_unlit");
    } else {
        addSpecular(draft, look, entry);
        addSheen(draft, look, entry);
    }
    return entry;
}

} // namespace

std::size_t addMaterial(Draft& draft, const Look& look) {
    return draft.asset.share("materials", look.key(), [&] { return describe(draft, look); });
}

} // namespace orrery::exporting::gltf
