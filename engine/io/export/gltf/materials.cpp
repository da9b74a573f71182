#include "engine/io/export/gltf/parts.h"

#include <array>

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

OrderedJson samplerOf(const Material& material) {
    const bool isPixelated = material.get(attr::pixelated);
    return {{"magFilter", isPixelated ? nearest : linear},
            {"minFilter", isPixelated ? nearestWithMipmaps : linearWithMipmaps},
            {"wrapS", codeOf(material.get(attr::textureWrapU))},
            {"wrapT", codeOf(material.get(attr::textureWrapV))}};
}

/// Null if the look has no such map.
OrderedJson* addMap(Draft& draft, const Look& look, const Attribute<Bytes>& map, OrderedJson& owner, const char* key) {
    const Bytes* image = look.image(map, draft.omissions);
    if (!image)
        return nullptr;
    Asset& asset = draft.asset;
    const OrderedJson texture{{"sampler", asset.share("samplers", samplerOf(*look.material))},
                              {"source", asset.addImage(*image)}};
    owner[key]["index"] = asset.share("textures", texture);
    return &owner[key];
}

void addAlpha(const Look& look, OrderedJson& entry) {
    const AlphaMode mode = look.material->get(attr::alphaMode);
    if (mode == AlphaMode::Blend || look.color.a < 1) {
        entry["alphaMode"] = "BLEND";
    } else if (mode == AlphaMode::Mask) {
        entry["alphaMode"] = "MASK";
        entry["alphaCutoff"] = floatOf(look.material->get(attr::alphaCutoff));
    }
}

void addGlow(Draft& draft, const Look& look, OrderedJson& entry) {
    const Material& material = *look.material;
    addMap(draft, look, attr::emissiveTexture, entry, "emissiveTexture");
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
    addMap(draft, look, attr::texture, shading, "baseColorTexture");
    addMap(draft, look, attr::metallicRoughnessTexture, shading, "metallicRoughnessTexture");

    OrderedJson entry{{"name", draft.materialNames.take(look.name)},
                      {"pbrMetallicRoughness", shading},
                      {"doubleSided", !material.get(attr::singleSided)}};
    if (OrderedJson* bumps = addMap(draft, look, attr::normalTexture, entry, "normalTexture"))
        (*bumps)["scale"] = floatOf(material.get(attr::normalScale));
    if (OrderedJson* occlusion = addMap(draft, look, attr::occlusionTexture, entry, "occlusionTexture")) {
        (*occlusion)["strength"] = floatOf(material.get(attr::occlusionStrength));
        (*occlusion)["texCoord"] = look.hasSecondUvs && material.get(attr::occlusionOnSecondUvs) ? 1 : 0;
    }
    addAlpha(look, entry);
    addGlow(draft, look, entry);
    if (material.get(attr::unlit))
        draft.asset.extend(entry, "KHR_materials_unlit");
    return entry;
}

} // namespace

std::size_t addMaterial(Draft& draft, const Look& look) {
    return draft.asset.share("materials", look.key(), [&] { return describe(draft, look); });
}

} // namespace orrery::exporting::gltf
