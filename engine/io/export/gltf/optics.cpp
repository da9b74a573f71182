#include "engine/io/export/gltf/parts.h"
#include "engine/io/light_units.h"

#include <algorithm>

namespace orrery::exporting::gltf {
namespace {

/// A camera of the scene has no proportions or clipping of its own, and glTF demands some.
constexpr double aspect = 16.0 / 9;
constexpr double nearPlane = 0.01;
constexpr double farPlane = 10'000;
/// The inner cone must be narrower than the outer.
constexpr double leastSoftness = 1e-4;

} // namespace

void addCamera(Draft& draft, std::size_t occurrence, OrderedJson& node) {
    const Node& camera = draft.nodeAt(occurrence);
    const auto first = [&](const Attribute<double>& attribute) { return valueAt(camera, attribute, 0.0); };
    const bool isOrthographic = camera.get(attr::cameraOrthographic);
    const char* type = isOrthographic ? "orthographic" : "perspective";
    OrderedJson lens;
    if (isOrthographic) {
        lens["xmag"] = floatOf(aspect * first(attr::cameraHeight) / 2);
        lens["ymag"] = floatOf(first(attr::cameraHeight) / 2);
    } else {
        lens["yfov"] = floatOf(glm::radians(first(attr::cameraFov)));
    }
    lens["znear"] = nearPlane;
    lens["zfar"] = farPlane;
    node["camera"] = draft.asset.share("cameras", {{"name", camera.name}, {"type", type}, {type, lens}});
}

void addLight(Draft& draft, std::size_t occurrence, OrderedJson& node) {
    const Node& light = draft.nodeAt(occurrence);
    const auto first = [&](const auto& attribute) { return valueAt(light, attribute, 0.0); };
    const LightType type = first(attr::lightType);
    if (type == LightType::Ambient)
        return draft.omissions.note("ambient lights are left out", occurrence);

    OrderedJson entry{{"name", light.name},
                      {"type", attr::lightType.choices[static_cast<std::size_t>(type)]},
                      {"color", floatsOf({linearOf(first(attr::color)), 0}, 3)},
                      {"intensity", floatOf(lumensPerWatt * first(attr::lightIntensity))}};
    if (type != LightType::Directional && first(attr::lightRange) > 0)
        entry["range"] = floatOf(first(attr::lightRange));
    if (type == LightType::Spot) {
        const double outer = glm::radians(first(attr::lightAngle)) / 2;
        entry["spot"] = {{"innerConeAngle", floatOf(outer * (1 - std::max(first(attr::lightSoftness), leastSoftness)))},
                         {"outerConeAngle", floatOf(outer)}};
    }
    draft.asset.extend(node, "KHR_lights_punctual")["light"] = draft.asset.share("lights", entry);
}

} // namespace orrery::exporting::gltf
