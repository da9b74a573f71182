#include "engine/scene/optics.h"

#include "engine/io/export/gltf/parts.h"
#include "engine/io/light_units.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"

#include <algorithm>

namespace orrery::exporting::gltf {
namespace {

/// glTF demands a near limit of a perspective camera, and a far one of an orthographic camera.
constexpr double usualNear = 0.01;
constexpr double usualDepth = 10'000;
/// The inner cone must be narrower than the outer.
constexpr double leastSoftness = 1e-4;

} // namespace

void addCamera(Draft& draft, std::size_t occurrence, OrderedJson& node) {
    const Node& camera = draft.nodeAt(occurrence);
    const auto first = [&](const Attribute<double>& attribute) { return valueAt(camera, attribute, 0.0); };
    const bool isOrthographic = camera.get(attr::cameraOrthographic);
    const char* type = isOrthographic ? "orthographic" : "perspective";
    double nearest = camera.get(attr::cameraNear);
    double farthest = farLimitOf(camera);
    OrderedJson lens;
    if (isOrthographic) {
        lens["xmag"] = floatOf(aspectOf(camera) * first(attr::cameraHeight) / 2);
        lens["ymag"] = floatOf(first(attr::cameraHeight) / 2);
        farthest = farthest < infinity ? farthest : 2 * nearest + usualDepth;
    } else {
        if (camera.attributes.isSet(attr::cameraAspect))
            lens["aspectRatio"] = floatOf(aspectOf(camera));
        lens["yfov"] = floatOf(glm::radians(first(attr::cameraFov)));
        nearest = nearest > 0 ? nearest : std::min(usualNear, farthest / 2);
    }
    lens["znear"] = floatOf(nearest);
    if (farthest < infinity)
        lens["zfar"] = floatOf(farthest);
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
    if (light.attributes.isSet(attr::lightExposure))
        entry["extras"]["orrery_exposure"] = floatOf(light.get(attr::lightExposure));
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
