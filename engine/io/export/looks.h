#pragma once

#include "engine/io/export/omissions.h"
#include "engine/timeline/timeline.h"

namespace orrery::exporting {

/// A material as one surface shows it. Model files have no tints, so each look becomes a material of its own.
struct Look {
    const Material* material = nullptr;
    Vec4 color{1}; // Linear, with the tint and opacity of the mob.
    bool hasUvs = false;
    bool hasSecondUvs = false;
    std::string name; // The material's, or else the mob's.

    static Look of(const Snapshot& snapshot, const Surface& surface);

    /// Equal for looks that can share a material.
    Digest key() const;
    /// Null if the surface does not show the map, or if it is neither PNG nor JPEG.
    const Bytes* image(const Attribute<Bytes>& map, Omissions& omissions) const;
};

/// "png" or "jpeg"; empty for anything else.
std::string_view imageKind(const Bytes& image);
/// Named by its content, so that exports which share a folder never replace each other's images.
std::string imageFileName(std::string_view stem, const Bytes& image);

Vec3 linearOf(const Vec3& srgb);
Vec3 srgbOf(const Vec3& linear);

} // namespace orrery::exporting
