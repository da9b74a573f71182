#include "engine/io/importer/gltf/optics.h"

#include "engine/io/importer/tidy.h"
#include "engine/io/light_units.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

Node lightFrom(const tinygltf::Light& light) {
    Node node(light.name, NodeType::Light);
    node.set(attr::color, srgbOf(vectorOr(light.color, Vec3(1))));
    // Unrounded, so that an export gives the file's number back.
    node.set(attr::lightIntensity, std::clamp(light.intensity / lumensPerWatt, 0.0, Range{}.max));
    setClamped(node, attr::lightExposure, numberOr(member(light.extras, "orrery_exposure"), 0));
    if (light.type == "directional")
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
    const auto setFrame = [&](const auto& lens, double aspect) {
        setClamped(node, attr::cameraAspect, aspect);
        setClamped(node, attr::cameraNear, lens.znear);
        setClamped(node, attr::cameraFar, lens.zfar);
    };
    if (camera.type == "orthographic") {
        node.set(attr::cameraOrthographic, true);
        setClamped(node, attr::cameraHeight, 2 * std::abs(camera.orthographic.ymag));
        setFrame(camera.orthographic, std::abs(camera.orthographic.xmag / camera.orthographic.ymag));
    } else {
        setClamped(node, attr::cameraFov, glm::degrees(camera.perspective.yfov));
        setFrame(camera.perspective, camera.perspective.aspectRatio);
    }
    return node;
}

std::vector<Node> lightsOf(const tinygltf::Model& model, ModelDraft& draft) {
    if (model.asset.generator.starts_with("Orrery"))
        draft.keepExposure();
    std::vector<Node> nodes;
    std::ranges::transform(model.lights, std::back_inserter(nodes), lightFrom);
    return nodes;
}

} // namespace orrery::gltf
