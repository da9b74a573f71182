#pragma once

#include "engine/io/export/omissions.h"
#include "engine/scene/material_maps.h"
#include "engine/timeline/timeline.h"

namespace orrery::exporting {

/// A material as one surface shows it. Model files have no tints, so each look becomes a material of its own.
struct Look {
    const Material* material = nullptr;
    Vec4 color{1}; // Linear, with the tint and opacity of the mob.
    bool hasUvs = false;
    bool hasSecondUvs = false;
    std::string name; // The material's, or else the mob's.

    static Look of(const Tableau& tableau, const Surface& surface);

    /// Equal for looks that can share a material.
    Digest key() const;
    /// Null if the surface does not show the map, or if it is neither PNG nor JPEG.
    const Bytes* image(Map map, Omissions& omissions) const;
    /// On the second UVs only if the mesh has them.
    MapLayout layout(Map map) const;
    /// That of the first map, which the others must follow in a format that has one list of UVs and no layouts.
    MapLayout mainLayout() const;
    /// The mesh with that layout applied to its UVs.
    MeshData laidOut(MeshData mesh) const;
};

/// "png" or "jpeg"; empty for anything else.
std::string_view imageKind(const Bytes& image);
/// Named by its content, so that exports which share a folder never replace each other's images.
std::string imageFileName(std::string_view stem, const Bytes& image);

Vec3 linearOf(const Vec3& srgb);
Vec3 srgbOf(const Vec3& linear);

} // namespace orrery::exporting
