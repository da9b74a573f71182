#pragma once

#include "engine/core/mesh.h"
#include "engine/core/portable_math.h"

namespace orrery::test {

/// Turns a profile of radii and heights about Y. Each face has vertices of its own, as in an STL file.
inline MeshData lathed(const std::vector<Vec2>& profile, int sectors = 32) {
    std::vector<Vec3f> vertices;
    std::vector<Triangle> triangles;
    const auto pointAt = [&](std::size_t ring, int sector) {
        const auto [sine, cosine] = portable::sinCosDegrees(360.0 * sector / sectors);
        return Vec3f(profile[ring].x * sine, profile[ring].y, profile[ring].x * cosine);
    };
    for (std::size_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (int sector = 0; sector < sectors; ++sector) {
            const auto first = static_cast<unsigned>(vertices.size());
            vertices.insert(vertices.end(), {pointAt(ring, sector), pointAt(ring, sector + 1),
                                             pointAt(ring + 1, sector + 1), pointAt(ring + 1, sector)});
            triangles.insert(triangles.end(), {first + Triangle(0, 1, 2), first + Triangle(0, 2, 3)});
        }
    }
    return {Points(std::move(vertices)), Triangles(std::move(triangles))};
}

} // namespace orrery::test
