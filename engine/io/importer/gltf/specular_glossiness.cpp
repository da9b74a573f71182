#include "engine/io/importer/gltf/specular_glossiness.h"

#include "engine/io/importer/images.h"
#include "engine/io/importer/tidy.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/material_maps.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>

namespace orrery::gltf {
namespace {

/// What anything but a metal reflects, seen head-on.
constexpr double plainReflectance = 0.04;

struct MetallicRoughness {
    Vec3 color;
    double metallic;
    double roughness;
};

double brightness(const Vec3& color) {
    return std::sqrt(dot(color * color, Vec3(0.299, 0.587, 0.114)));
}

/// A base colour c gives the diffuse colour c (1 - m)(1 - r) and the specular colour r (1 - m) + c m, for the metalness
/// m and the plain reflectance r. Removing c leaves a quadratic in m.
MetallicRoughness solve(const SpecularGlossiness& surface) {
    constexpr double r = plainReflectance;
    const Vec3 scattered = surface.diffuse * (1 - largest(surface.specular)) / (1 - r);
    const double specular = brightness(surface.specular);
    const double b = brightness(scattered) + specular - 2 * r;
    const double m =
        specular <= r ? 0 : std::clamp((std::sqrt(b * b + 4 * r * (specular - r)) - b) / (2 * r), 0.0, 1.0);
    const Vec3 asPlain = scattered / std::max(1 - m, 1e-6);
    const Vec3 asMetal = (surface.specular - r * (1 - m)) / std::max(m, 1e-6);
    return {clamp(mix(asPlain, asMetal, m * m), 0.0, 1.0), m, 1 - surface.glossiness};
}

/// The nearest pixel, with a linear colour. `place` runs from 0 to below 1.
Vec4 sample(const Pixels& image, const Vec2& place) {
    static const auto linear = [] {
        std::array<double, 256> table{};
        for (std::size_t level = 0; level < table.size(); ++level)
            table[level] = convertSRGBToLinear(Vec3(static_cast<double>(level) / 255)).x;
        return table;
    }();
    const glm::ivec2 at(place * Vec2(image.width, image.height));
    const std::uint8_t* pixel = &image.rgba[4 * static_cast<std::size_t>(at.y * image.width + at.x)];
    return {linear[pixel[0]], linear[pixel[1]], linear[pixel[2]], pixel[3] / 255.0};
}

void append(Pixels& image, const Vec4& pixel) {
    for (int channel = 0; channel < 4; ++channel)
        image.rgba.push_back(static_cast<std::uint8_t>(std::lround(255 * pixel[channel])));
}

void convertMaps(Material& material, const SpecularGlossiness& factors, const Pixels& specularMap) {
    const Pixels diffuseMap =
        decodeImage(material.get(attr::texture).items()).value_or(Pixels{1, 1, {255, 255, 255, 255}});
    Pixels colors{std::max(diffuseMap.width, specularMap.width), std::max(diffuseMap.height, specularMap.height)};
    Pixels finishes = colors;
    for (int y = 0; y < colors.height; ++y) {
        for (int x = 0; x < colors.width; ++x) {
            const Vec2 place = (Vec2(x, y) + 0.5) / Vec2(colors.width, colors.height);
            const Vec4 diffuse = sample(diffuseMap, place);
            const Vec4 specular = sample(specularMap, place);
            const MetallicRoughness solved = solve(
                {factors.diffuse * Vec3(diffuse), factors.specular * Vec3(specular), factors.glossiness * specular.a});
            append(colors, Vec4(convertLinearToSRGB(solved.color), diffuse.a));
            append(finishes, {1, solved.roughness, solved.metallic, 1});
        }
    }
    if (!material.attributes.isSet(attr::texture))
        MapLayout::of(material, Map::MetallicRoughness).setOn(material, Map::Color);
    material.set(attr::texture, encodePng(colors));
    material.set(attr::metallicRoughnessTexture, encodePng(finishes));
    material.set(attr::metallic, 1.0);
    material.set(attr::roughness, 1.0);
}

} // namespace

void convertSpecularGlossiness(Material& material, const SpecularGlossiness& factors) {
    const SpecularGlossiness bounded{clamp(factors.diffuse, 0.0, 1.0), clamp(factors.specular, 0.0, 1.0),
                                     std::clamp(factors.glossiness, 0.0, 1.0)};
    if (const auto specularMap = decodeImage(material.get(attr::metallicRoughnessTexture).items()))
        return convertMaps(material, bounded, *specularMap);
    const MetallicRoughness solved = solve(bounded);
    material.attributes.reset(attr::metallicRoughnessTexture);
    material.set(attr::color, srgbOf(solved.color));
    setClamped(material, attr::metallic, solved.metallic);
    setClamped(material, attr::roughness, solved.roughness);
}

} // namespace orrery::gltf
