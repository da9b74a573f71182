#pragma once

#include "engine/scene/node.h"

#include <array>

namespace orrery {

/// In the order of their texture units.
enum class Map : std::uint8_t { Color, MetallicRoughness, Normal, Emissive, Occlusion };
inline constexpr std::array allMaps{Map::Color, Map::MetallicRoughness, Map::Normal, Map::Emissive, Map::Occlusion};

struct Sampling {
    TextureWrap wrapU = TextureWrap::Repeat;
    TextureWrap wrapV = TextureWrap::Repeat;
    bool pixelated = false;

    auto operator<=>(const Sampling&) const = default;
};

/// How a material looks, but for its colour and opacity. Those go with each instance, so that materials which differ
/// in nothing else share their draw calls.
struct Finish {
    std::array<Bytes, allMaps.size()> maps;
    Sampling sampling;
    Vec3f emissive{0}; // Linear.
    double metallic = 0;
    double roughness = 1;
    double normalScale = 1;
    double occlusionStrength = 1;
    double cutoff = 0;
    AlphaMode alphaMode = AlphaMode::Opaque;
    bool occlusionOnSecondUvs = false;
    bool singleSided = false;
    bool unlit = false;
    bool vertexColors = false;

    static Finish of(const Material& material);
    /// Shows the colour of an instance and nothing else.
    static Finish plain();

    const Bytes& map(Map which) const { return maps[static_cast<std::size_t>(which)]; }
    Digest digest() const;
};

} // namespace orrery
