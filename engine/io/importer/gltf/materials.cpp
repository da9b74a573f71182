#include "engine/io/importer/gltf/materials.h"

#include "engine/io/importer/gltf/specular_glossiness.h"

#include <algorithm>
#include <utility>

namespace orrery::gltf {

struct Materials::Map {
    const Attribute<Bytes>* attribute;
    const tinygltf::Texture* texture;
    Mapping mapping;
};

namespace {

/// Glass is not refracted, but must not hide what lies behind it.
constexpr double opacityOfGlass = 0.25;

Mapping mappingOf(int set, const tinygltf::Value& transform) {
    const Vec2 offset = vectorOr(numbersIn(member(transform, "offset")), Vec2(0));
    const Vec2 scale = vectorOr(numbersIn(member(transform, "scale")), Vec2(1));
    const double angle = numberOr(member(transform, "rotation"), 0);
    const double sine = std::sin(angle);
    const double cosine = std::cos(angle);
    return {indexIn(member(transform, "texCoord"), set),
            Mat3(Vec3(cosine, -sine, 0) * scale.x, Vec3(sine, cosine, 0) * scale.y, Vec3(offset, 1))};
}

const tinygltf::Value& specularGlossinessOf(const tinygltf::Material& source) {
    return member(source.extensions, "KHR_materials_pbrSpecularGlossiness");
}

Value wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE)
        return toValue(TextureWrap::Clamp);
    return toValue(mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat);
}

void setAlpha(Material& material, const tinygltf::Material& source, double alpha) {
    if (source.alphaMode == "MASK") {
        material.set(attr::alphaMode, toValue(AlphaMode::Mask));
        setClamped(material, attr::alphaCutoff, source.alphaCutoff / alpha);
    } else if (source.alphaMode == "BLEND") {
        material.set(attr::alphaMode, toValue(AlphaMode::Blend));
        setClamped(material, attr::opacity, alpha);
    }
    const tinygltf::Value& glass = member(source.extensions, "KHR_materials_transmission");
    if (!glass.Has("transmissionTexture") && material.get(attr::metallic) < 1)
        setClamped(material, attr::opacity,
                   material.get(attr::opacity) *
                       glm::mix(1.0, opacityOfGlass, numberOr(member(glass, "transmissionFactor"), 0)));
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

} // namespace

const Look& Materials::look(int index) {
    if (!looks_.contains(index)) {
        const tinygltf::Material* source = itemAt(model_.materials, index);
        looks_.emplace(index, source ? convert(*source, index) : Look());
    }
    return looks_.at(index);
}

Look Materials::convert(const tinygltf::Material& source, int index) {
    Look look{.name = cleanName(source.name)};
    Material material;
    material.name = cleanName(source.name, fmt::format("Material {}", index + 1));
    const std::vector<Map> maps = mapsOf(source);
    for (const Map& map : maps)
        setMap(material, map);
    if (!maps.empty()) {
        setSampling(material, maps.front());
        chooseMappings(look, material, maps);
    }
    setFactors(material, source);
    look.material = draft_.builder().add(std::move(material));
    return look;
}

/// The most telling first.
std::vector<Materials::Map> Materials::mapsOf(const tinygltf::Material& source) const {
    constexpr auto transform = "KHR_texture_transform";
    std::vector<Map> maps;
    const auto add = [&](const Attribute<Bytes>& attribute, const auto& info) {
        if (const tinygltf::Texture* texture = itemAt(model_.textures, info.index))
            maps.push_back({&attribute, texture, mappingOf(info.texCoord, member(info.extensions, transform))});
    };
    const auto addFrom = [&](const Attribute<Bytes>& attribute, const tinygltf::Value& info) {
        if (const tinygltf::Texture* texture = itemAt(model_.textures, indexIn(member(info, "index"))))
            maps.push_back(
                {&attribute, texture,
                 mappingOf(indexIn(member(info, "texCoord"), 0), member(member(info, "extensions"), transform))});
    };
    if (const tinygltf::Value& older = specularGlossinessOf(source); older.IsObject()) {
        addFrom(attr::texture, member(older, "diffuseTexture"));
        addFrom(attr::metallicRoughnessTexture, member(older, "specularGlossinessTexture"));
    } else {
        add(attr::texture, source.pbrMetallicRoughness.baseColorTexture);
        add(attr::metallicRoughnessTexture, source.pbrMetallicRoughness.metallicRoughnessTexture);
    }
    add(attr::emissiveTexture, source.emissiveTexture);
    add(attr::normalTexture, source.normalTexture);
    add(attr::occlusionTexture, source.occlusionTexture);
    return maps;
}

void Materials::setMap(Material& material, const Map& map) {
    int index = map.texture->source;
    for (const auto& [name, extension] : map.texture->extensions) // Those of WebP and KTX2 name an image of their own.
        index = index < 0 ? indexIn(member(extension, "source")) : index;
    const tinygltf::Image* image = itemAt(model_.images, index);
    if (!image)
        return draft_.setTexture(material, *map.attribute, cleanName(map.texture->name, material.name),
                                 fail("it has no image"));
    const bool isFile = !image->uri.empty() && !image->uri.starts_with("data:");
    draft_.setTexture(material, *map.attribute,
                      isFile ? image->uri : cleanName(image->name, fmt::format("image {}", index)), imageAt(index));
}

Result<Bytes> Materials::imageAt(int index) {
    const tinygltf::Image& image = *itemAt(model_.images, index);
    if (!image.uri.empty())
        return draft_.findImage(image.uri);
    if (!embedded_.contains(index))
        embedded_.emplace(index,
                          image.bufferView != -1
                              ? accessors_.bytesOf(image.bufferView).and_then(asPngOrJpeg)
                              : asPngOrJpeg({reinterpret_cast<const char*>(image.image.data()), image.image.size()}));
    return embedded_.at(index);
}

void Materials::setSampling(Material& material, const Map& map) const {
    if (const tinygltf::Sampler* sampler = itemAt(model_.samplers, map.texture->sampler)) {
        material.set(attr::textureWrapU, wrapOf(sampler->wrapS));
        material.set(attr::textureWrapV, wrapOf(sampler->wrapT));
        material.set(attr::pixelated, sampler->magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST);
    }
}

/// Only the occlusion map can have coordinates of its own.
void Materials::chooseMappings(Look& look, Material& material, std::span<const Map> maps) {
    if (maps.front().attribute != &attr::occlusionTexture || maps.front().mapping.set == 0)
        look.uvs = maps.front().mapping;
    look.secondUvs.set = look.uvs.set == 0 ? 1 : 0;
    for (const Map& map : maps) {
        if (map.mapping == look.uvs)
            continue;
        if (map.attribute == &attr::occlusionTexture) {
            look.secondUvs = map.mapping;
            material.set(attr::occlusionOnSecondUvs, true);
        } else {
            draft_.warn(fmt::format("the maps of the material \"{}\" are laid out differently, and all follow its {}",
                                    material.name, maps.front().attribute->name));
        }
    }
}

} // namespace orrery::gltf
