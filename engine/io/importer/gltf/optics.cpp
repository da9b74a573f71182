#include "engine/io/importer/gltf/optics.h"

#include "engine/io/importer/tidy.h"
#include "engine/io/light_units.h"

#include <QVersionNumber>

#include <algorithm>
#include <numbers>

namespace orrery::gltf {
namespace {

/// What gives an intensity of 1.
struct LightUnits {
    double directional = 1;
    double local = 1;
};

bool isDirectional(const tinygltf::Light& light) {
    return light.type == "directional";
}

/// Before 3.4, Blender wrote its own watts.
bool isFromEarlyBlender(const std::string& generator) {
    constexpr std::string_view prefix = "Khronos glTF Blender I/O v";
    return generator.starts_with(prefix) &&
           QVersionNumber::fromString(QString::fromStdString(generator.substr(prefix.size()))) < QVersionNumber(3, 4);
}

/// Many files hold plain factors, which would be black if taken for lux and candela.
LightUnits unitsOf(const tinygltf::Model& model) {
    if (model.asset.generator.starts_with("Orrery"))
        return {lumensPerWatt, lumensPerWatt};
    if (isFromEarlyBlender(model.asset.generator))
        return {1, 4 * std::numbers::pi};
    double strongest = 0;
    bool areFactors = true;
    for (const tinygltf::Light& light : model.lights) {
        strongest = std::max(strongest, light.intensity);
        areFactors = areFactors && light.intensity <= (isDirectional(light) ? 20 : 100);
    }
    const double unit = areFactors ? 1 : std::min(strongest, lumensPerWatt);
    return {unit, unit};
}

Node lightFrom(const tinygltf::Light& light, const LightUnits& units) {
    Node node(light.name, NodeType::Light);
    node.set(attr::color, srgbOf(vectorOr(light.color, Vec3(1))));
    setClamped(node, attr::lightIntensity, light.intensity / (isDirectional(light) ? units.directional : units.local));
    if (isDirectional(light))
        return node;
    node.set(attr::lightType, toValue(light.type == "spot" ? LightType::Spot : LightType::Point));
    setClamped(node, attr::lightRange, light.range);
    if (light.type == "spot") {
        setClamped(node, attr::lightAngle, 2 * glm::degrees(light.spot.outerConeAngle));
        setClamped(node, attr::lightSoftness, 1 - light.spot.innerConeAngle / light.spot.outerConeAngle);
    }
    return node;
}

} // namespace

Node cameraFrom(const tinygltf::Camera& camera) {
    Node node(camera.name, NodeType::Camera);
    if (camera.type == "orthographic") {
        node.set(attr::cameraOrthographic, true);
        setClamped(node, attr::cameraHeight, 2 * std::abs(camera.orthographic.ymag));
    } else {
        setClamped(node, attr::cameraFov, glm::degrees(camera.perspective.yfov));
    }
    return node;
}

std::vector<Node> lightsOf(const tinygltf::Model& model) {
    const LightUnits units = unitsOf(model);
    std::vector<Node> nodes;
    for (const tinygltf::Light& light : model.lights)
        nodes.push_back(lightFrom(light, units));
    return nodes;
}

} // namespace orrery::gltf
