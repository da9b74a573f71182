#include "engine/scene/attributes/maps.h"

#include "engine/scene/attributes/rows.h"
#include "engine/scene/material_maps.h"

#include <deque>

namespace orrery::attr {
namespace {

using namespace shorthand;

AttributeInfo inMaps(AttributeInfo row) {
    row.section = "Maps";
    row.impact = look;
    return row;
}

AttributeInfo imageRow(std::string_view name, std::string_view label, std::string_view help) {
    return inMaps(
        {.name = name, .label = label, .owners = materials, .type = Image, .fallback = Bytes(), .help = help});
}

// clang-format off
/// Their names start with `stem`.
MapRows rowsFor(const Attribute<Bytes>& image, std::string_view stem) {
    static std::deque<std::string> names;
    const auto row = [&](AttributeInfo info) {
        info.name = names.emplace_back(fmt::format("{}_{}", stem, info.name));
        return inMaps(std::move(info));
    };
    const auto choice = [&](std::string_view name, std::string_view label, std::vector<std::string_view> choices,
                            std::string_view help) {
        return MapRows::Override(row({.name = name, .label = label, .owners = materials, .type = Choice,
                                      .fallback = Whole{0}, .choices = std::move(choices), .help = help}));
    };
    return {image,
        Attribute<Vec3>(row({.name = "tiling", .label = "· Tiling", .owners = materials, .type = Vector,
            .fallback = Vec3(1, 1, 0), .columns = 2, .help = "Multiplies the map's UVs."})),
        Attribute<Vec3>(row({.name = "offset", .label = "· Offset", .owners = materials, .type = Vector,
            .fallback = Vec3(0), .columns = 2, .help = "Is added to the map's UVs, last."})),
        Attribute<double>(row({.name = "rotation", .label = "· Rotation", .owners = materials, .type = Number,
            .fallback = 0.0, .unit = "°", .help = "Turns the map clockwise about its top left corner."})),
        Attribute<bool>(row({.name = "on_second_uvs", .label = "· Second UVs", .owners = materials, .type = Flag,
            .fallback = false, .help = "The map follows `shape.second_uvs`, where a mesh has them."})),
        choice("wrap_u", "· Wrap across", {"material", "repeat", "clamp", "mirror"},
               "The map's own `texture_wrap_u`."),
        choice("wrap_v", "· Wrap down", {"material", "repeat", "clamp", "mirror"},
               "The map's own `texture_wrap_v`."),
        choice("filter", "· Filter", {"material", "smooth", "pixelated"}, "The map's own `pixelated`.")};
}

} // namespace

const Attribute<Bytes> texture(imageRow("texture", "Texture", "An image that multiplies the colour."));
const MapRows colorMap = rowsFor(texture, "color");

const Attribute<Bytes> metallicRoughnessTexture(imageRow("metallic_roughness_texture", "Metal, rough",
    "Its blue multiplies `metallic`, and its green `roughness`."));
const MapRows metallicRoughnessMap = rowsFor(metallicRoughnessTexture, "metallic_roughness");

const Attribute<Bytes> normalTexture(imageRow("normal_texture", "Normals", "Bumps, in tangent space with green up."));
const Attribute<double> normalScale(inMaps({.name = "normal_scale", .label = "· Bump scale", .owners = materials,
    .type = Number, .fallback = 1.0, .range = {-100, 100}, .help = "Deepens or flattens the bumps."}));
const MapRows normalMap = rowsFor(normalTexture, "normal");

const Attribute<Bytes> emissiveTexture(imageRow("emissive_texture", "Glow", "An image that multiplies the glow."));
const MapRows emissiveMap = rowsFor(emissiveTexture, "emissive");

const Attribute<Bytes> occlusionTexture(imageRow("occlusion_texture", "Occlusion",
    "Its red is the share of ambient light that arrives."));
const Attribute<double> occlusionStrength(inMaps({.name = "occlusion_strength", .label = "· Occludes by",
    .owners = materials, .type = Number, .fallback = 1.0, .range = fraction,
    .help = "How much of the occlusion map applies."}));
const MapRows occlusionMap = rowsFor(occlusionTexture, "occlusion");

const Attribute<Bytes> specularTexture(imageRow("specular_texture", "Specular", "Its alpha multiplies `specular`."));
const MapRows specularMap = rowsFor(specularTexture, "specular");

const Attribute<Bytes> specularTintTexture(imageRow("specular_tint_texture", "Specular tint",
    "An image that multiplies `specular_tint`."));
const MapRows specularTintMap = rowsFor(specularTintTexture, "specular_tint");

const Attribute<Bytes> sheenTexture(imageRow("sheen_texture", "Sheen", "An image that multiplies `sheen`."));
const MapRows sheenMap = rowsFor(sheenTexture, "sheen");

const Attribute<Bytes> sheenRoughnessTexture(imageRow("sheen_roughness_texture", "Sheen rough",
    "Its alpha multiplies `sheen_roughness`."));
const MapRows sheenRoughnessMap = rowsFor(sheenRoughnessTexture, "sheen_roughness");

const Attribute<TextureWrap> textureWrapU(inMaps({.name = "texture_wrap_u", .label = "Wrap across", .owners = materials,
    .type = Choice, .fallback = toValue(TextureWrap::Repeat), .choices = {"repeat", "clamp", "mirror"},
    .help = "What the maps show past their left and right edges."}));
const Attribute<TextureWrap> textureWrapV(inMaps({.name = "texture_wrap_v", .label = "Wrap down", .owners = materials,
    .type = Choice, .fallback = toValue(TextureWrap::Repeat), .choices = {"repeat", "clamp", "mirror"},
    .help = "What the maps show past their top and bottom edges."}));
const Attribute<bool> pixelated(inMaps({.name = "pixelated", .label = "Pixelated", .owners = materials, .type = Flag,
    .fallback = false, .help = "Enlarged maps keep square pixels."}));
// clang-format on

} // namespace orrery::attr

namespace orrery {

const MapRows& MapRows::of(Map map) {
    using namespace attr;
    static constexpr std::array<const MapRows*, allMaps.size()> rows{
        &colorMap,    &metallicRoughnessMap, &normalMap, &emissiveMap,      &occlusionMap,
        &specularMap, &specularTintMap,      &sheenMap,  &sheenRoughnessMap};
    return *rows[static_cast<std::size_t>(map)];
}

} // namespace orrery
