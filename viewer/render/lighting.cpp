#include "viewer/render/lighting.h"

#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"
#include "viewer/render/culling.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <functional>

namespace orrery {
namespace {

/// Stands in for bounced light where a scene has lights but no ambient one.
constexpr double bouncedLight = 0.25;

std::vector<Light> studioLights(const View& view) {
    return {{.direction = normalize(Vec3(0.45, -1, -0.55)), .color = {0.74, 0.71, 0.66}, .castsShadows = true},
            {.direction = view.pose.rotation * normalize(Vec3(-0.55, 0.15, -1)), .color = {0.21, 0.22, 0.24}},
            {.type = LightType::Ambient, .color = {0.31, 0.32, 0.35}}};
}

std::vector<Light> sceneLights(const Tableau& tableau, const View& view) {
    std::vector<Light> lights;
    for (const std::size_t occurrence : tableau.timeline->lights()) {
        if (!tableau.appearances[occurrence].visible)
            continue;
        const auto now = [&](const auto& attribute) {
            return valueAt(tableau.nodeAt(occurrence), attribute, tableau.time);
        };
        const Pose& pose = tableau.placements[occurrence].pose;
        const double intensity = now(attr::lightIntensity) * std::exp2(now(attr::lightExposure));
        lights.push_back(
            {.type = now(attr::lightType),
             .position = pose.position - view.pose.position,
             .direction = pose.rotation * Vec3(0, 0, -1),
             .color = convertSRGBToLinear(now(attr::color)) * std::min(intensity, attr::lightIntensity.range.max),
             .castsShadows = now(attr::lightShadows),
             .range = now(attr::lightRange) > 0 ? now(attr::lightRange) : infinity,
             .halfAngle = glm::radians(now(attr::lightAngle)) / 2,
             .softness = now(attr::lightSoftness)});
    }
    return lights;
}

/// Roughly what a light gives to the surroundings of the view's focus.
Vec3 givenTo(const View& view, const Light& light) {
    if (light.type == LightType::Directional)
        return light.color;
    const double away = std::hypot(distance(light.position, view.focus * view.forward()), view.focus / 2);
    const double covered = std::min(light.range / away, 1.0);
    const double share = light.type == LightType::Spot ? std::sin(light.halfAngle) : 1;
    return light.color * (share * covered * covered / (away * away));
}

/// Keeps the lights and the shadows that matter most, and returns the rest as light from all around.
Vec3 keepBrightest(std::vector<Light>& lights, const View& view, std::size_t most, std::size_t shadowMaps) {
    std::ranges::stable_sort(lights, std::greater(), [&](const Light& light) { return largest(givenTo(view, light)); });
    Vec3 rest(0);
    for (; lights.size() > most; lights.pop_back())
        rest += givenTo(view, lights.back()) / 4.0; // The mean over every way that a surface can face.
    for (Light& light : lights) {
        const std::size_t needed = light.type == LightType::Directional ? 1 : light.shadowMaps();
        light.castsShadows = light.castsShadows && needed <= shadowMaps;
        shadowMaps -= light.castsShadows ? needed : 0;
    }
    std::ranges::stable_partition(lights, &Light::castsShadows);
    return rest;
}

} // namespace

Lighting Lighting::of(const Picture& picture) {
    const Tableau& tableau = picture.moment->tableau;
    const View& view = picture.view;
    const Frustum frustum(view.clipFromEye(1, 2));
    Lighting lighting;
    bool hasAmbient = false;
    for (const Light& light : tableau.timeline->lights().empty() ? studioLights(view) : sceneLights(tableau, view)) {
        hasAmbient |= light.type == LightType::Ambient;
        if (light.type == LightType::Ambient)
            lighting.environment += light.color;
        else if (light.type == LightType::Directional)
            lighting.suns.push_back(light);
        else if (largest(light.color) > 0 && frustum.meets({light.position, Vec3(light.range)}))
            lighting.lamps.push_back(light);
    }
    if (!hasAmbient)
        lighting.environment = Vec3(bouncedLight);
    lighting.environment *= tableau.timeline->scene().settings().get(attr::environmentLight);

    const bool hasShadows = picture.shadows && picture.shading == Shading::Shaded;
    lighting.environment += keepBrightest(lighting.suns, view, mostSuns, hasShadows ? mostShadowedSuns : 0);
    lighting.environment += keepBrightest(lighting.lamps, view, mostLamps, hasShadows ? mostLampMaps : 0);
    return lighting;
}

} // namespace orrery
