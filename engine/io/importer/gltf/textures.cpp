#include "engine/io/importer/gltf/textures.h"

#include "engine/scene/attributes/maps.h"

namespace orrery::gltf {
namespace {

constexpr auto transformExtension = "KHR_texture_transform";

MapLayout layoutOf(const tinygltf::Value& transform) {
    const auto pair = [&](const char* name, double fallback) {
        return clamp(vectorOr(numbersIn(member(transform, name)), Vec2(fallback)), Range{}.min, Range{}.max);
    };
    const double radians = std::fmod(numberOr(member(transform, "rotation"), 0), glm::radians(360.0));
    // Files are written from floats, and a float's quarter turn should come out as 90°.
    const double degrees = glm::degrees(static_cast<double>(static_cast<float>(radians)));
    return {.tiling = pair("scale", 1), .rotation = widen(static_cast<float>(degrees)), .offset = pair("offset", 0)};
}

TextureWrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE)
        return TextureWrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? TextureWrap::Mirror : TextureWrap::Repeat;
}

} // namespace

std::vector<TextureUse> textureUsesOf(const tinygltf::Material& material) {
    std::vector<TextureUse> uses;
    const auto add = [&](Map map, int texture, int set, const tinygltf::Value& transform) {
        if (texture != -1)
            uses.push_back({map, texture, indexIn(member(transform, "texCoord"), set), layoutOf(transform)});
    };
    const auto addCore = [&](Map map, const auto& info) {
        add(map, info.index, info.texCoord, member(info.extensions, transformExtension));
    };
    const auto addExtended = [&](Map map, const char* extension, const char* key) {
        const tinygltf::Value& info = member(member(material.extensions, extension), key);
        add(map, indexIn(member(info, "index")), indexIn(member(info, "texCoord"), 0),
            member(member(info, "extensions"), transformExtension));
    };
    if (constexpr auto older = "KHR_materials_pbrSpecularGlossiness"; member(material.extensions, older).IsObject()) {
        addExtended(Map::Color, older, "diffuseTexture");
        addExtended(Map::MetallicRoughness, older, "specularGlossinessTexture");
    } else {
        addCore(Map::Color, material.pbrMetallicRoughness.baseColorTexture);
        addCore(Map::MetallicRoughness, material.pbrMetallicRoughness.metallicRoughnessTexture);
    }
    addCore(Map::Emissive, material.emissiveTexture);
    addCore(Map::Normal, material.normalTexture);
    addCore(Map::Occlusion, material.occlusionTexture);
    addExtended(Map::Specular, "KHR_materials_specular", "specularTexture");
    addExtended(Map::SpecularTint, "KHR_materials_specular", "specularColorTexture");
    addExtended(Map::Sheen, "KHR_materials_sheen", "sheenColorTexture");
    addExtended(Map::SheenRoughness, "KHR_materials_sheen", "sheenRoughnessTexture");
    return uses;
}

void Textures::setImage(Material& material, const TextureUse& use) {
    const Attribute<Bytes>& attribute = MapRows::of(use.map).image;
    const tinygltf::Texture* texture = itemAt(model_.textures, use.texture);
    if (!texture)
        return draft_.setTexture(material, attribute, std::to_string(use.texture), fail("it does not exist"));
    const int index = sourceOf(*texture);
    const tinygltf::Image* image = itemAt(model_.images, index);
    if (!image)
        return draft_.setTexture(material, attribute, cleanName(texture->name, material.name), fail("it has no image"));
    const bool isFile = !image->uri.empty() && !image->uri.starts_with("data:");
    draft_.setTexture(material, attribute, isFile ? image->uri : cleanName(image->name, fmt::format("image {}", index)),
                      imageAt(index));
}

Sampling Textures::samplingOf(const TextureUse& use) const {
    const tinygltf::Texture* texture = itemAt(model_.textures, use.texture);
    const tinygltf::Sampler* sampler = texture ? itemAt(model_.samplers, texture->sampler) : nullptr;
    if (!sampler)
        return {};
    return {wrapOf(sampler->wrapS), wrapOf(sampler->wrapT), sampler->magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

/// Beside an image of an extension, the texture's own is only a stand-in.
int Textures::sourceOf(const tinygltf::Texture& texture) {
    const int webp = indexIn(member(member(texture.extensions, "EXT_texture_webp"), "source"));
    if (itemAt(model_.images, webp) && imageAt(webp))
        return webp;
    int index = texture.source;
    for (const auto& [name, extension] : texture.extensions)
        index = index < 0 ? indexIn(member(extension, "source")) : index;
    return index;
}

Result<Bytes> Textures::imageAt(int index) {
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

} // namespace orrery::gltf
