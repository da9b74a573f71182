#pragma once

#include "engine/scene/attribute.h"

namespace orrery {

enum class LightType : std::uint8_t { Directional, Point, Spot, Ambient };
enum class ToneMapping : std::uint8_t { Neutral, Filmic, None };

namespace attr {

extern const Attribute<double> cameraFov;
extern const Attribute<bool> cameraOrthographic;
extern const Attribute<double> cameraHeight;
extern const Attribute<double> cameraAspect;
extern const Attribute<double> cameraNear;
extern const Attribute<double> cameraFar;

extern const Attribute<LightType> lightType;
extern const Attribute<double> lightIntensity;
extern const Attribute<double> lightExposure;
extern const Attribute<double> lightAngle;
extern const Attribute<double> lightSoftness;
extern const Attribute<double> lightRange;
extern const Attribute<bool> lightShadows;

extern const Attribute<double> exposure;
extern const Attribute<ToneMapping> toneMapping;
extern const Attribute<double> environmentLight;

} // namespace attr

} // namespace orrery
