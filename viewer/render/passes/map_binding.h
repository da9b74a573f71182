#pragma once

#include "viewer/render/gpu.h"

#include <bitset>

namespace orrery {

/// The maps that one draw call reads, and all that maps.glsl needs for them.
class MapBinding {
public:
    /// Those of `wanted` that the kind has.
    MapBinding(const Kind& kind, std::span<const Map> wanted);

    /// Equal for bindings that define the same macros.
    unsigned long variant() const { return maps_.to_ulong() << 1 | (isLaidOut_ ? 1U : 0U); }
    void define(Macros& macros) const;
    void apply(const Program& program, GpuTextures& textures) const;

private:
    const Kind& kind_;
    std::bitset<allMaps.size()> maps_;
    bool isLaidOut_ = false;
};

inline constexpr std::array onlyColorMap{Map::Color};

} // namespace orrery
