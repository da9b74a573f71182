#pragma once

#include "engine/core/math.h"

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// The formats that are plain lists of polygons: OBJ, PLY, STL and OFF.
namespace orrery::polygons {

inline constexpr std::uint32_t absent = ~0U;

/// Counts in the lists of its model.
struct Corner {
    std::uint32_t position = 0;
    std::uint32_t uv = absent;
    std::uint32_t normal = absent;
    std::uint32_t color = absent;

    bool operator==(const Corner&) const = default;
};

/// Faces of one material. A face of one corner is a point, and one of two is a line.
struct Patch {
    std::uint32_t look = absent;
    std::vector<Corner> corners;
    std::vector<std::uint32_t> faceSizes;

    void addFace(std::span<const Corner> face) {
        corners.insert(corners.end(), face.begin(), face.end());
        faceSizes.push_back(static_cast<std::uint32_t>(face.size()));
    }
};

struct Group {
    std::string name; // May be empty.
    std::vector<Patch> patches;
};

enum class MapRole : std::uint8_t { Color, Opacity, Bump, Normal, Glow, Shininess, Roughness, Metal };

struct Texture {
    std::string file;
    bool isClamped = false;
    Vec2 offset{0};
    Vec2 scale{1};
};

/// A material in the terms of these formats.
struct Look {
    std::string name;
    Vec3 diffuse{0.6};
    Vec3 specular{0};
    Vec3 glow{0};
    double shininess = 0;
    std::optional<double> opacity;
    std::optional<double> roughness;
    std::optional<double> metallic;
    std::map<MapRole, Texture> maps;
};

struct Model {
    std::vector<Vec3> positions;
    std::vector<Vec2f> uvs; // (0, 0) is an image's bottom left corner.
    std::vector<Vec3f> normals;
    std::vector<Vec4f> colors; // As the file gives them, from 0 to 1.
    std::vector<Look> looks;
    std::vector<Group> groups;
    std::string generator; // The program that wrote the file, if it says.

    /// The corner that takes entry `index` of each list. Lists that have not one for each position are passed over.
    Corner vertex(std::uint32_t index) const;
    /// Those vertices as points.
    Patch points(std::uint32_t first, std::uint32_t end) const;
};

template <class T>
std::uint32_t countOf(const std::vector<T>& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// For colours without a stated range: whole numbers that go beyond 1 count to 255.
void scaleIfBytes(std::span<Vec4f> colors);

} // namespace orrery::polygons
