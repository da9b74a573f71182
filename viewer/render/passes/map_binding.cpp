#include "viewer/render/passes/map_binding.h"

namespace orrery {
namespace {

struct Names {
    std::string_view macro;
    const char* sampler;
};

constexpr std::array<Names, allMaps.size()> names{{{"COLOR_MAP", "colorMap"},
                                                   {"METALLIC_ROUGHNESS_MAP", "metallicRoughnessMap"},
                                                   {"NORMAL_MAP", "normalMap"},
                                                   {"EMISSIVE_MAP", "emissiveMap"},
                                                   {"OCCLUSION_MAP", "occlusionMap"},
                                                   {"SPECULAR_MAP", "specularMap"},
                                                   {"SPECULAR_TINT_MAP", "specularTintMap"},
                                                   {"SHEEN_MAP", "sheenMap"},
                                                   {"SHEEN_ROUGHNESS_MAP", "sheenRoughnessMap"}}};

} // namespace

MapBinding::MapBinding(const Kind& kind, std::span<const Map> wanted) : kind_(kind) {
    for (const Map map : wanted) {
        if (kind.has(map)) {
            maps_.set(static_cast<std::size_t>(map));
            isLaidOut_ |= kind.finish->map(map).layout != MapLayout();
        }
    }
}

void MapBinding::define(Macros& macros) const {
    macros.define("MOST_MAPS", allMaps.size());
    macros.defineIf(isLaidOut_, "LAID_OUT");
    for (std::size_t index = 0; index < maps_.size(); ++index)
        if (maps_[index])
            macros.define(names[index].macro, index);
}

void MapBinding::apply(const Program& program, GpuTextures& textures) const {
    std::array<Vec4f, allMaps.size()> axes{};
    std::array<Vec4f, allMaps.size()> origins{};
    for (std::size_t index = 0; index < maps_.size(); ++index) {
        if (!maps_[index])
            continue;
        const Map map = allMaps[index];
        textures.bind(*kind_.finish, map);
        program.set(names[index].sampler, static_cast<int>(map));
        const MapLayout& layout = kind_.finish->map(map).layout;
        const glm::dmat2 turned = layout.axes();
        axes[index] = Vec4f(turned[0], turned[1]);
        origins[index] = Vec4f(layout.offset, kind_.isOnSecondUvs(map) ? 1 : 0, 0);
    }
    if (isLaidOut_) {
        program.set("mapAxes", axes);
        program.set("mapOrigins", origins);
    }
}

} // namespace orrery
