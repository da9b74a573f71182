#include "engine/scene/attributes/optics.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {

using namespace shorthand;

// clang-format off
const Attribute<double> cameraFov({.name = "camera.fov", .label = "Field of view", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Number, .fallback = 45.0, .range = {1, 170}, .unit = "°", .animatable = true,
    .impact = geometry,
    .help = "Vertical. A camera looks along its −Z axis."});
const Attribute<bool> cameraOrthographic({.name = "camera.orthographic", .label = "Orthographic", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Flag, .fallback = false, .impact = geometry,
    .help = "Things keep their size at any distance."});
const Attribute<double> cameraHeight({.name = "camera.height", .label = "Height", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Number, .fallback = 10.0, .range = positive, .unit = "m", .animatable = true,
    .impact = geometry, .appliesTo = when<cameraOrthographic, true>,
    .help = "Of what an orthographic camera sees."});
const Attribute<double> cameraAspect({.name = "camera.aspect", .label = "Aspect", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Number, .fallback = 0.0, .range = {0, 100}, .impact = geometry,
    .help = "The width of its frame over the height. A narrower image shows more above and below, so that the frame "
            "fits. Zero takes the image's."});
const Attribute<double> cameraNear({.name = "camera.near", .label = "Near clip", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .impact = geometry,
    .help = "It does not see what is nearer."});
const Attribute<double> cameraFar({.name = "camera.far", .label = "Far clip", .section = "Camera",
    .owners = {NodeType::Camera}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .impact = geometry,
    .help = "It does not see what is farther. Zero, or anything up to `camera.near`, sets no limit."});

const Attribute<LightType> lightType({.name = "light.type", .label = "Light", .section = "Light",
    .owners = {NodeType::Light}, .type = Choice, .fallback = toValue(LightType::Directional),
    .choices = {"directional", "point", "spot", "ambient"}, .animatable = true, .impact = look,
    .help = "Directional and spot lights shine along their −Z axis."});
const Attribute<double> lightIntensity({.name = "light.intensity", .label = "Intensity", .section = "Light",
    .owners = {NodeType::Light}, .type = Number, .fallback = 1.0, .range = notNegative, .animatable = true, .impact = look,
    .help = "1 shows a facing surface in its full colour; for point and spot lights, at a distance of 1 m. It "
            "stands for 683 lux or candela."});
const Attribute<double> lightExposure({.name = "light.exposure", .label = "Exposure", .section = "Light",
    .owners = {NodeType::Light}, .type = Number, .fallback = 0.0, .range = {-40, 40}, .unit = "stops", .impact = look,
    .help = "Each stop doubles how bright it looks, and leaves the intensity that is exported. An import sets it, so "
            "that a model's lights show it well."});
const Attribute<double> lightAngle({.name = "light.angle", .label = "Cone angle", .section = "Light",
    .owners = {NodeType::Light}, .type = Number, .fallback = 45.0, .range = {1, 179}, .unit = "°", .animatable = true,
    .impact = look, .appliesTo = when<lightType, LightType::Spot>,
    .help = "The full opening of a spot light."});
const Attribute<double> lightSoftness({.name = "light.softness", .label = "Soft edge", .section = "Light",
    .owners = {NodeType::Light}, .type = Number, .fallback = 0.2, .range = fraction, .animatable = true, .impact = look,
    .appliesTo = when<lightType, LightType::Spot>,
    .help = "The share of a spot light's cone over which it fades out."});
const Attribute<double> lightRange({.name = "light.range", .label = "Range", .section = "Light",
    .owners = {NodeType::Light}, .type = Number, .fallback = 0.0, .range = notNegative, .unit = "m", .animatable = true,
    .impact = look, .appliesTo = when<lightType, LightType::Point, LightType::Spot>,
    .help = "Where a point or spot light has faded to nothing. Zero sets no limit."});
const Attribute<bool> lightShadows({.name = "light.shadows", .label = "Shadows", .section = "Light",
    .owners = {NodeType::Light}, .type = Flag, .fallback = true, .impact = look,
    .appliesTo = when<lightType, LightType::Directional, LightType::Point, LightType::Spot>,
    .help = "Whether it casts shadows."});

const Attribute<double> exposure({.name = "exposure", .label = "Exposure", .section = "Picture", .owners = settings,
    .type = Number, .fallback = 0.0, .range = {-20, 20}, .unit = "stops", .impact = look,
    .help = "Each stop doubles the brightness."});
const Attribute<ToneMapping> toneMapping({.name = "tone_mapping", .label = "Tone mapping", .section = "Picture",
    .owners = settings, .type = Choice, .fallback = toValue(ToneMapping::Neutral),
    .choices = {"neutral", "filmic", "none"}, .impact = look,
    .help = "How light too bright for the screen is shown. `neutral` keeps colours true, `filmic` adds contrast, "
            "and `none` clips."});
const Attribute<double> environmentLight({.name = "environment_light", .label = "Environment", .section = "Picture",
    .owners = settings, .type = Number, .fallback = 1.0, .range = {0, 100}, .impact = look,
    .help = "Multiplies the light and reflections that come from all around."});
// clang-format on

} // namespace orrery::attr
