#include "engine/io/importer/assimp/materials.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/maps.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/material_maps.h"

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <utility>

namespace orrery::assimp {
namespace {

using Kinds = std::initializer_list<aiTextureType>;

constexpr Kinds baseKinds{aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE};
constexpr Kinds normalKinds{aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT};
constexpr Kinds glowKinds{aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE};
constexpr Kinds occlusionKinds{aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP};

template <class T>
std::optional<T> property(const aiMaterial& material, const char* key, unsigned kind = 0, unsigned index = 0) {
    T value{};
    return material.Get(key, kind, index, value) == AI_SUCCESS ? std::optional(value) : std::nullopt;
}

/// The first of these that the material has a texture of, or else none.
aiTextureType kindIn(const aiMaterial& material, Kinds kinds) {
    for (const aiTextureType kind : kinds)
        if (property<aiString>(material, AI_MATKEY_TEXTURE(kind, 0)).value_or(aiString()).length > 0)
            return kind;
    return aiTextureType_NONE;
}

double rounded(double number) {
    return std::round(number * 1e4) / 1e4;
}

class MaterialReader {
public:
    MaterialReader(const aiMaterial& from, const Source& source, ModelDraft& draft)
        : from_(from), source_(source), draft_(draft), isGltf_(source.format == Format::Gltf) {}

    Material read() {
        material_.name = isStandIn(from_) ? "Default" : cleanName(from_.GetName().C_Str(), "Material");
        readColor();
        readAlpha();
        readFinish();
        readMetalAndRoughMaps();
        readGlow();
        readNormals();
        if (setMap(attr::occlusionTexture, occlusionKinds)) {
            const UvLayout layout = uvLayoutOf(from_);
            material_.set(MapRows::of(Map::Occlusion).onSecondUvs, layout.occlusionChannel != layout.channel);
            set(attr::occlusionStrength, number(AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0)));
        }
        readWrap(attr::textureWrapU, _AI_MATKEY_MAPPINGMODE_U_BASE);
        readWrap(attr::textureWrapV, _AI_MATKEY_MAPPINGMODE_V_BASE);
        return material_;
    }

private:
    std::optional<float> number(const char* key, unsigned kind = 0, unsigned index = 0) const {
        return property<float>(from_, key, kind, index);
    }

    std::optional<Vec3> color(const char* key, unsigned kind = 0, unsigned index = 0) const {
        const auto found = property<aiColor3D>(from_, key, kind, index);
        return found ? std::optional(fromAssimp(*found)) : std::nullopt;
    }

    /// The first that the material has.
    std::optional<float> anyNumber(std::initializer_list<const char*> keys) const {
        const auto* key = std::ranges::find_if(keys, [&](const char* each) { return number(each).has_value(); });
        return key == keys.end() ? std::nullopt : number(*key);
    }

    void set(const Attribute<double>& attribute, std::optional<double> value) {
        if (value)
            setClamped(material_, attribute, rounded(*value));
    }

    /// Old formats hold colours as a screen shows them.
    Vec3 onScreen(const Vec3& given) const {
        return isGltf_ || source_.isFromBlender() ? srgbOf(given) : round(min(given, 1.0) * 1e4) / 1e4;
    }

    bool has(Kinds kinds) const { return kindIn(from_, kinds) != aiTextureType_NONE; }

    /// Where game models keep their skins.
    Bytes imageNamedLikeModel(const Attribute<Bytes>& map) {
        for (const char* suffix : {".png", ".jpg", ".tga", ".bmp"})
            if (const auto found = draft_.findImage(draft_.file().completeBaseName().toStdString() + suffix);
                found && &map == &attr::texture)
                return *found;
        return {};
    }

    /// Empty if the material has none. One that cannot be had gives a warning, and only the base colour a placeholder.
    Bytes image(const Attribute<Bytes>& map, Kinds kinds) {
        const auto reference = property<aiString>(from_, AI_MATKEY_TEXTURE(kindIn(from_, kinds), 0));
        if (!has(kinds) || !reference)
            return {};
        const aiTexture* embedded = source_.model.GetEmbeddedTexture(reference->C_Str());
        const std::string name = reference->C_Str();
        if (name.starts_with("$texture_dummy") || name.starts_with("Procedural,")) // Assimp's words for no image.
            return imageNamedLikeModel(map);
        Material holder;
        draft_.setTexture(holder, map, name, embedded ? embeddedImage(*embedded) : draft_.findImage(name));
        return holder.get(map);
    }

    bool setMap(const Attribute<Bytes>& map, Kinds kinds) {
        material_.set(map, image(map, kinds));
        return !material_.get(map).empty();
    }

    void readColor() {
        const Vec3 diffuse = color(AI_MATKEY_COLOR_DIFFUSE).value_or(Vec3(1));
        const Vec3 base = color(AI_MATKEY_BASE_COLOR).value_or(diffuse);
        // Outside glTF a texture replaces the colour.
        if (!setMap(attr::texture, baseKinds) || isGltf_)
            material_.set(attr::color, isStandIn(from_) ? Vec3(0.8) : onScreen(base));
        if (isGltf_) {
            material_.set(attr::singleSided, number(AI_MATKEY_TWOSIDED) == 0.0F);
            material_.set(attr::unlit, property<int>(from_, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit);
        }
    }

    void readAlpha() {
        if (const auto mode = property<aiString>(from_, AI_MATKEY_GLTF_ALPHAMODE)) {
            const std::string_view name = mode->C_Str();
            if (name == "OPAQUE")
                return;
            material_.set(attr::alphaMode, toValue(name == "MASK" ? AlphaMode::Mask : AlphaMode::Blend));
            set(attr::alphaCutoff, number(AI_MATKEY_GLTF_ALPHACUTOFF));
            return set(attr::opacity, number(AI_MATKEY_OPACITY));
        }
        const Bytes opacityMap = image(attr::occlusionTexture, {aiTextureType_OPACITY}); // Needs no placeholder.
        if (!opacityMap.empty())
            material_.set(attr::texture, withOpacity(material_.get(attr::texture), opacityMap));
        else if (number(AI_MATKEY_OPACITY) > 0.0F) // Many exporters write 0 for a material that is opaque.
            set(attr::opacity, number(AI_MATKEY_OPACITY));
        material_.set(attr::alphaMode, toValue(alphaModeOf(material_.get(attr::texture))));
    }

    /// The roughness whose highlight is about as wide and as bright as that of the Phong material.
    double phongRoughness() const {
        const double exponent = std::max(0.0F, number(AI_MATKEY_SHININESS).value_or(0));
        if (source_.isFromBlender() && (source_.format == Format::Obj || source_.format == Format::Fbx))
            return 1 - std::sqrt(exponent / (source_.format == Format::Obj ? 1000 : 100));
        const double strength = largest(color(AI_MATKEY_COLOR_SPECULAR).value_or(Vec3(0))) *
                                number(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
        return glm::mix(0.9, std::min(0.9, std::pow(2 / (exponent + 2), 0.25)), std::clamp(4 * strength, 0.0, 1.0));
    }

    void readFinish() {
        if (isStandIn(from_))
            return;
        // Assimp works out a roughness of its own for every FBX material.
        const auto stated = source_.format == Format::Fbx
                                ? anyNumber({"$raw.3dsMax|main|roughness", "$raw.3dsMax|Parameters|roughness",
                                             "$raw.Maya|roughness", "$raw.Maya|specularRoughness"})
                                : number(AI_MATKEY_ROUGHNESS_FACTOR);
        const auto gloss = anyNumber({"$mat.glossinessFactor", "$raw.3dsMax|main|glossiness"});
        set(attr::roughness, gloss ? 1 - *gloss : stated ? *stated : phongRoughness());
        if (gloss)
            return;
        if (source_.isFromBlender() && source_.format != Format::Blend)
            set(attr::metallic, number(AI_MATKEY_REFLECTIVITY));
        set(attr::metallic, anyNumber({"$mat.metallicFactor", "$raw.3dsMax|main|metalness",
                                       "$raw.3dsMax|Parameters|metalness", "$raw.Maya|metalness"}));
    }

    void readMetalAndRoughMaps() {
        const Attribute<Bytes>& map = attr::metallicRoughnessTexture;
        if (isGltf_) {
            setMap(map, {aiTextureType_UNKNOWN});
            return;
        }
        const bool shininessIsRoughness = source_.isFromBlender() || number("$raw.3dsMax|main|roughness");
        const Bytes metal = image(map, {aiTextureType_METALNESS});
        const Bytes rough = shininessIsRoughness
                                ? image(map, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS})
                                : image(map, {aiTextureType_DIFFUSE_ROUGHNESS});
        if (!metal.empty())
            material_.set(attr::metallic, 1.0);
        if (!rough.empty())
            material_.set(attr::roughness, 1.0);
        material_.set(map, packMetalAndRough(metal, rough));
    }

    void readGlow() {
        Vec3 glow = color(AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3(0));
        const bool isMapped = setMap(attr::emissiveTexture, glowKinds);
        if (has(glowKinds) && !isMapped)
            return;
        if (isMapped && !isGltf_)
            glow = Vec3(1);
        // The formats of fixed-function graphics put the texture over the glow too.
        if (!isMapped && glow != Vec3(0) && (source_.format == Format::Other || source_.format == Format::ThreeDs))
            material_.set(attr::emissiveTexture, material_.get(attr::texture));
        const double strength = std::max(1.0, largest(glow));
        material_.set(attr::emissive, onScreen(glow / strength));
        set(attr::emissiveStrength, strength * number(AI_MATKEY_EMISSIVE_INTENSITY).value_or(1));
    }

    void readNormals() {
        const Bytes bumps = image(attr::normalTexture, normalKinds);
        material_.set(attr::normalTexture, isGltf_ ? bumps : asNormalMap(bumps));
        set(attr::normalScale, number(AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0)));
    }

    void readWrap(const Attribute<TextureWrap>& attribute, const char* key) {
        const auto mode = property<int>(from_, key, kindIn(from_, baseKinds));
        if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal)
            material_.set(attribute, toValue(TextureWrap::Clamp));
        else if (mode == aiTextureMapMode_Mirror)
            material_.set(attribute, toValue(TextureWrap::Mirror));
    }

    const aiMaterial& from_;
    const Source& source_;
    ModelDraft& draft_;
    bool isGltf_;
    Material material_;
};

} // namespace

UvLayout uvLayoutOf(const aiMaterial& material) {
    const auto channelOf = [&](aiTextureType kind) {
        return static_cast<unsigned>(property<int>(material, AI_MATKEY_UVWSRC(kind, 0)).value_or(0));
    };
    const aiTextureType base = kindIn(material, baseKinds);
    const aiTextureType occlusion = kindIn(material, occlusionKinds);
    return {channelOf(base), channelOf(occlusion == aiTextureType_NONE ? base : occlusion),
            property<aiUVTransform>(material, AI_MATKEY_UVTRANSFORM(base, 0)).value_or(aiUVTransform())};
}

bool isStandIn(const aiMaterial& material) {
    const std::string name = material.GetName().C_Str();
    const aiColor3D color = property<aiColor3D>(material, AI_MATKEY_COLOR_DIFFUSE).value_or(aiColor3D());
    const bool isPlain = color.r == color.g && color.g == color.b &&
                         kindIn(material, baseKinds) == aiTextureType_NONE &&
                         !property<float>(material, AI_MATKEY_METALLIC_FACTOR);
    return isPlain && (name.empty() || name == AI_DEFAULT_MATERIAL_NAME || name == "%%%DEFAULT");
}

Material convertMaterial(const aiMaterial& material, const Source& source, ModelDraft& draft) {
    return MaterialReader(material, source, draft).read();
}

} // namespace orrery::assimp
