#pragma once

#include "engine/scene/attributes/maps.h"
#include "engine/scene/node.h"

#include <array>

/// The images of a material, and how each lies on a mesh.
namespace orrery {

enum class Map : std::uint8_t {
    Color,
    MetallicRoughness,
    Normal,
    Emissive,
    Occlusion,
    Specular,
    SpecularTint,
    Sheen,
    SheenRoughness
};
inline constexpr std::array allMaps{Map::Color,         Map::MetallicRoughness, Map::Normal,       Map::Emissive,
                                    Map::Occlusion,     Map::Specular,          Map::SpecularTint, Map::Sheen,
                                    Map::SheenRoughness};

/// From a mesh's UVs to a map's: tiling, then rotation, then offset.
struct MapLayout {
    bool onSecondUvs = false;
    Vec2 tiling{1};
    double rotation = 0; // Degrees.
    Vec2 offset{0};

    static MapLayout of(const Material& material, Map map);
    void setOn(Material& material, Map map) const;

    /// Without the offset.
    glm::dmat2 axes() const;
    bool operator==(const MapLayout&) const = default;
};

struct Sampling {
    TextureWrap wrapU = TextureWrap::Repeat;
    TextureWrap wrapV = TextureWrap::Repeat;
    bool pixelated = false;

    static Sampling of(const Material& material, Map map);
    /// For every map that has none of its own.
    void setOn(Material& material) const;
    /// Gives the map what differs from the material's.
    void setOn(Material& material, Map map) const;

    auto operator<=>(const Sampling&) const = default;
};

/// The rows of the attribute table that belong to one map.
struct MapRows {
    /// A choice of 0 follows the material. The others are the values of the material's own row, plus 1.
    using Override = Attribute<std::int64_t>;

    const Attribute<Bytes>& image;
    Attribute<Vec3> tiling, offset;
    Attribute<double> rotation;
    Attribute<bool> onSecondUvs;
    Override wrapU, wrapV, filter;

    static const MapRows& of(Map map);
    /// All but the image.
    std::array<const AttributeInfo*, 7> details() const {
        return {&tiling, &offset, &rotation, &onSecondUvs, &wrapU, &wrapV, &filter};
    }
};

} // namespace orrery
