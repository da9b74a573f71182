#include "viewer/render/lighting.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/color_space.hpp>

namespace orrery {
namespace {

constexpr double allAround = -2;
/// Stands in for bounced light, so that nothing is ever wholly black.
constexpr float leastAmbient = 0.1F;

struct Light {
    LightType type;
    Vec3 position;
    Vec3 direction;
    Vec3 color;
    double cosine = allAround;
};

std::vector<Light> studioLights(const View& view) {
    return {{LightType::Directional, {}, normalize(Vec3(0.45, -1, -0.55)), Vec3(0.66, 0.64, 0.6)},
            {LightType::Directional, {}, view.pose.rotation * normalize(Vec3(-0.5, 0, -1)), Vec3(0.15, 0.16, 0.18)},
            {LightType::Ambient, {}, {}, Vec3(0.24, 0.25, 0.28)}};
}

std::vector<Light> sceneLights(const Snapshot& snapshot) {
    std::vector<Light> lights;
    for (const std::size_t occurrence : snapshot.timeline->lights()) {
        if (!snapshot.appearances[occurrence].visible)
            continue;
        const Node& node = *snapshot.timeline->occurrences()[occurrence].node;
        const Pose& pose = snapshot.placements[occurrence].pose;
        Light light{valueAt(node, attr::lightType, snapshot.time), pose.position, pose.rotation * Vec3(0, 0, -1),
                    convertSRGBToLinear(valueAt(node, attr::color, snapshot.time)) *
                        valueAt(node, attr::lightIntensity, snapshot.time)};
        if (light.type == LightType::Spot)
            light.cosine = std::cos(glm::radians(valueAt(node, attr::lightAngle, snapshot.time)) / 2);
        lights.push_back(light);
    }
    std::ranges::stable_sort(lights, {}, [](const Light& light) {
        return std::pair(light.type != LightType::Directional, -largest(light.color));
    });
    return lights;
}

/// Covers the scene, or the part of a large one that is around the focus.
void fitShadow(Lighting& lighting, const Vec3& direction, const View& view, const Bounds& bounds) {
    const Mat4 turn = mat4_cast(conjugate(glm::quatLookAt(direction, unitAxis(std::abs(direction.y) > 0.9 ? 0 : 1))));
    Bounds seen;
    for (int corner = 0; corner < 8; ++corner)
        seen.add(Mat3(turn) * bounds.corner(corner));
    const Vec3 focus = Mat3(turn) * (view.focus * view.forward());
    const double reach = 1.5 * view.focus + length(view.size) / 2 * view.metresPerPixel(view.focus);
    const double slack = 0.02 * bounds.radius();
    const Vec3 low = glm::max(seen.min - slack, focus - reach);
    const Vec3 high = glm::min(seen.max + slack, focus + reach);
    if (low.x >= high.x || low.y >= high.y || slack == 0)
        return;
    lighting.shadowClipFromEye =
        glm::ortho(low.x, high.x, low.y, high.y, -seen.max.z - slack, slack - seen.min.z) * turn;
    lighting.shadowWidth = std::max(high.x - low.x, high.y - low.y);
}

} // namespace

Lighting Lighting::of(const Picture& picture, const Bounds& bounds) {
    const Snapshot& snapshot = picture.moment->snapshot;
    const auto lights = snapshot.timeline->lights().empty() ? studioLights(picture.view) : sceneLights(snapshot);
    Lighting lighting;
    for (const Light& light : lights) {
        if (light.type == LightType::Ambient) {
            lighting.ambient += light.color;
        } else if (lighting.colors.size() < mostLights) {
            lighting.positions.emplace_back(light.position - picture.view.pose.position,
                                            light.type != LightType::Directional);
            lighting.directions.emplace_back(light.direction, light.cosine);
            lighting.colors.emplace_back(light.color, 0);
        }
    }
    if (lighting.ambient == Vec3f(0))
        lighting.ambient = Vec3f(leastAmbient);
    if (picture.shadows && !bounds.isEmpty() && !lights.empty() && lights.front().type == LightType::Directional)
        fitShadow(lighting, lights.front().direction, picture.view, bounds);
    return lighting;
}

} // namespace orrery
