#include "engine/io/importer/polygons/model.h"

#include <algorithm>

namespace orrery::polygons {

Corner Model::vertex(std::uint32_t index) const {
    const auto in = [&](const auto& list) { return list.size() == positions.size() ? index : absent; };
    return {index, in(uvs), in(normals), in(colors)};
}

Patch Model::points(std::uint32_t first, std::uint32_t end) const {
    Patch patch{.faceSizes = std::vector(end - first, 1U)};
    patch.corners.reserve(end - first);
    for (std::uint32_t index = first; index < end; ++index)
        patch.corners.push_back(vertex(index));
    return patch;
}

void scaleIfBytes(std::span<Vec4f> colors) {
    const auto isWhole = [](const Vec4f& color) { return round(color) == color; };
    const auto isBeyondOne = [](const Vec4f& color) { return largest(Vec3(color)) > 1; };
    if (!std::ranges::any_of(colors, isBeyondOne) || !std::ranges::all_of(colors, isWhole))
        return;
    // An alpha of 1 stands in for one that was not given.
    for (Vec4f& color : colors)
        color = {Vec3f(color) / 255.0F, color.a > 1 ? color.a / 255 : color.a};
}

} // namespace orrery::polygons
