#include "engine/io/importer/assimp/normals.h"

#include <numeric>

namespace orrery::assimp {
namespace {

constexpr float creaseCosine = 0.6F; // 53°, so that the sides of a hexagonal nut stay sharp.
/// The work at one place grows with the square of the faces that meet there.
constexpr std::size_t mostFacesAtAPlace = 512;

/// The corners at each place, as consecutive runs.
struct Fans {
    Fans(std::size_t places, std::span<const unsigned> all) : starts(places + 1), corners(all.size()) {
        for (const unsigned place : all)
            ++starts[place];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::size_t corner = 0; corner < all.size(); ++corner)
            corners[--starts[all[corner]]] = corner;
    }

    std::span<const std::size_t> at(unsigned place) const {
        return std::span(corners).subspan(starts[place], starts[place + 1] - starts[place]);
    }

    std::vector<std::size_t> starts;
    std::vector<std::size_t> corners;
};

} // namespace

std::vector<Vec3f> smoothNormals(std::span<const Vec3f> places, std::span<const unsigned> corners) {
    std::vector<Vec3f> faces(corners.size() / 3, Vec3f(0));
    std::vector<float> angles(corners.size(), 0);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const auto edge = [&](std::size_t step) {
            return Vec3(places[corners[corner / 3 * 3 + (corner + step) % 3]]) - Vec3(places[corners[corner]]);
        };
        const Vec3 across = cross(edge(1), edge(2));
        if (length(across) > 0) {
            faces[corner / 3] = normalize(across);
            angles[corner] = float(std::atan2(length(across), dot(edge(1), edge(2))));
        }
    }

    const Fans fans(places.size(), corners);
    std::vector<Vec3f> normals;
    bool isFlat = true;
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec3f& own = faces[corner / 3];
        Vec3f sum(0);
        if (const auto fan = fans.at(corners[corner]); fan.size() <= mostFacesAtAPlace)
            for (const std::size_t other : fan)
                if (dot(faces[other / 3], own) > creaseCosine)
                    sum += faces[other / 3] * angles[other];
        normals.push_back(length(sum) > 0 ? normalize(sum) : own);
        isFlat = isFlat && distance(normals.back(), own) < 1e-3F;
    }
    return isFlat ? std::vector<Vec3f>() : normals;
}

} // namespace orrery::assimp
