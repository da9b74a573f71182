#include "engine/io/importer/exposure.h"

#include "engine/io/importer/tidy.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"
#include "engine/scene/scene_builder.h"
#include "engine/timeline/timeline.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace orrery {
namespace {

/// The light on a model that needs no exposure, where 1 shows a facing surface in its full colour.
constexpr Range wellLit{0.75, 1.25};
constexpr std::size_t mostSurfacesMetered = 256;

double brightnessOf(const Node& light) {
    return light.get(attr::lightIntensity) * largest(convertSRGBToLinear(light.get(attr::color)));
}

bool coneMeets(const Node& spot, const Pose& pose, const Bounds& bounds) {
    const Vec3 offset = bounds.centre() - pose.position;
    if (length(offset) <= bounds.radius())
        return true;
    const double aside = std::acos(std::clamp(dot(normalize(offset), pose.rotation * Vec3(0, 0, -1)), -1.0, 1.0));
    return aside - std::asin(bounds.radius() / length(offset)) < glm::radians(spot.get(attr::lightAngle)) / 2;
}

/// Roughly what the best lit part of a surface gets, shadows aside.
double lightOn(const Bounds& surface, const Node& light, const Pose& pose) {
    const LightType type = light.get(attr::lightType);
    if (type == LightType::Directional || type == LightType::Ambient)
        return brightnessOf(light);
    const double gap = distance(pose.position, clamp(pose.position, surface.min, surface.max));
    const double range = light.get(attr::lightRange);
    if ((range > 0 && gap >= range) || (type == LightType::Spot && !coneMeets(light, pose, surface)))
        return 0;
    // Bounds do not tell how far the walls are from a lamp inside them, and a lamp on a floor lights little of it.
    const Vec3 size = surface.size();
    const double away = std::max({gap, std::min({size.x, size.y, size.z}) / 2, surface.radius() / 20});
    return away > 0 ? brightnessOf(light) / (away * away) : 0;
}

/// The light on the better lit surfaces. The very brightest are passed over, since those are often the lamps' own.
double meter(const Tableau& tableau) {
    const Timeline& timeline = *tableau.timeline;
    const std::span<const Surface> surfaces = timeline.surfaces();
    std::vector<double> levels;
    for (std::size_t index = 0; index < surfaces.size(); index += 1 + surfaces.size() / mostSurfacesMetered) {
        const Surface& surface = surfaces[index];
        const Bounds bounds = tableau.shapeOf(surface).boundsAt(tableau.placements[surface.occurrence]);
        double level = 0;
        for (const std::size_t light : timeline.lights())
            level += lightOn(bounds, tableau.nodeAt(light), tableau.placements[light].pose);
        if (level > 0)
            levels.push_back(level);
    }
    if (levels.empty()) // As if each shone on something 1 m away.
        for (const std::size_t light : timeline.lights())
            levels.push_back(brightnessOf(tableau.nodeAt(light)));
    std::ranges::sort(levels);
    return levels.empty() ? 0 : levels[(levels.size() - 1) * 3 / 4];
}

} // namespace

Result<Scene> exposeLights(const Scene& scene) {
    std::vector<NodeId> lights;
    scene.nodes().forEach([&](const Node& node) {
        if (node.type == NodeType::Light)
            lights.push_back(node.id);
    });
    const double level = lights.empty() ? 0 : meter(Timeline::of(scene)->at(0.0));
    if (!(level > 0))
        return scene;
    const double stops = std::round(100 * std::log2(std::clamp(level, wellLit.min, wellLit.max) / level)) / 100;
    SceneBuilder draft(scene);
    for (const NodeId light : lights)
        setClamped(draft.edit(light), attr::lightExposure, stops);
    return draft.freeze();
}

} // namespace orrery
