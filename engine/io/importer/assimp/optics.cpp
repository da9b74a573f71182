#include "engine/io/importer/assimp/optics.h"

#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/tidy.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/optics.h"

#include <QRegularExpression>

#include <algorithm>
#include <numbers>

namespace orrery::assimp {
namespace {

using std::numbers::pi;

Mat4 frameOf(const aiVector3D& position, const aiVector3D& direction, const aiVector3D& up) {
    // Where Assimp says +Z, it has not looked, and the formats all mean −Z.
    const Vec3 forward = direction == aiVector3D(0, 0, 1) ? Vec3(0, 0, -1) : fromAssimp(direction);
    const Vec3 place = fromAssimp(position);
    return Placement{{isFinite(place) ? place : Vec3(0), lookingAlong(forward, fromAssimp(up))}}.matrix();
}

LightType typeOf(const aiLight& light) {
    switch (light.mType) {
    case aiLightSource_DIRECTIONAL: return LightType::Directional;
    case aiLightSource_SPOT: return LightType::Spot;
    case aiLightSource_AMBIENT: return LightType::Ambient;
    case aiLightSource_POINT:
    case aiLightSource_AREA:
    case aiLightSource_UNDEFINED:
    case _aiLightSource_Force32Bit: break;
    }
    return LightType::Point;
}

/// The intensity that a 1 in the file stands for.
double unitIntensity(LightType type, const Source& source, double reach) {
    const bool fades = type == LightType::Point || type == LightType::Spot;
    static const QRegularExpression blenderWithWatts(R"(Blender\D*(2\.[89]|[3-9]\.|\d\d\.))");
    if (source.generator.contains(blenderWithWatts))
        return fades ? 1 / (4 * pi * pi) : 1 / pi;
    return fades ? reach * reach : 1;
}

void setCone(Node& node, const aiLight& light, Format format) {
    const double toFullDegrees = (format == Format::Gltf ? 360 : 180) / pi;
    const double inner = light.mAngleInnerCone * toFullDegrees;
    const double outer = light.mAngleOuterCone * toFullDegrees;
    // Collada has only one angle, which Assimp takes for the inner one.
    if (format == Format::Collada && outer > inner + 30)
        return setClamped(node, attr::lightAngle, std::round(1e3 * inner) / 1e3);
    setClamped(node, attr::lightAngle, std::round(1e3 * outer) / 1e3);
    setClamped(node, attr::lightSoftness, std::round(1e3 * (1 - inner / outer)) / 1e3);
}

} // namespace

Quat lookingAlong(const Vec3& direction, const Vec3& up) {
    const Vec3 back = -normalize(direction);
    for (const Vec3& hint : {up, unitAxis(1), unitAxis(2)})
        if (const Vec3 right = cross(hint, back); length(right) > 1e-6)
            return quat_cast(Mat3(normalize(right), cross(back, normalize(right)), back));
    return noRotation;
}

Mat4 opticFrame(const Item& item) {
    if (item.camera)
        return frameOf(item.camera->mPosition, item.camera->mLookAt, item.camera->mUp);
    return item.light ? frameOf(item.light->mPosition, item.light->mDirection, item.light->mUp) : Mat4(1);
}

Node makeCamera(const aiCamera& camera, const Source& source) {
    Node node("", NodeType::Camera);
    const bool hasAspect = camera.mAspect > 0;
    const double aspect = hasAspect ? camera.mAspect : 16.0 / 9;
    if (source.format == Format::Collada) { // For other formats, Assimp makes up what a file leaves out.
        setClamped(node, attr::cameraNear, camera.mClipPlaneNear);
        setClamped(node, attr::cameraFar, camera.mClipPlaneFar);
    }
    if (camera.mOrthographicWidth > 0) {
        node.set(attr::cameraOrthographic, true);
        setClamped(node, attr::cameraHeight, 2 * camera.mOrthographicWidth / aspect);
        return node;
    }
    // For glTF, Assimp multiplies the vertical angle itself by the aspect.
    const double vertical = source.format == Format::Gltf ? camera.mHorizontalFOV / (hasAspect ? aspect : 1)
                                                          : 2 * std::atan(std::tan(camera.mHorizontalFOV / 2) / aspect);
    if (glm::degrees(camera.mHorizontalFOV) > 1.001) // Less is what Assimp gives where the file has no angle.
        setClamped(node, attr::cameraFov, std::round(1e3 * glm::degrees(vertical)) / 1e3);
    return node;
}

Node makeLight(const aiLight& light, const Source& source, double reach) {
    Node node("", NodeType::Light);
    const LightType type = typeOf(light);
    const Vec3 radiance = fromAssimp(type == LightType::Ambient ? light.mColorAmbient : light.mColorDiffuse);
    const double brightness = largest(radiance);
    node.set(attr::lightType, toValue(type));
    node.set(attr::color, brightness > 0 ? srgbOf(radiance / brightness) : Vec3(1));
    setClamped(node, attr::lightIntensity, brightness * unitIntensity(type, source, reach));
    if (type == LightType::Spot)
        setCone(node, light, source.format);
    return node;
}

} // namespace orrery::assimp
