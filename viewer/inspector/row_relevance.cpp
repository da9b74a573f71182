#include "viewer/inspector/row_relevance.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/capture.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "engine/scene/hierarchy/recorded.h"
#include "engine/scene/material_maps.h"
#include "engine/scene/sources.h"

#include <algorithm>
#include <initializer_list>

namespace orrery {
namespace {

bool isOneOf(const AttributeInfo& attribute, std::initializer_list<const AttributeInfo*> others) {
    return std::ranges::count(others, &attribute) > 0;
}

const AttributeInfo& imageOf(Map map) {
    return MapRows::of(map).image;
}

bool isInternal(const AttributeInfo& attribute) {
    return isOfSource(attribute) || isOneOf(attribute, {&attr::skinBinds, &attr::skinIndices, &attr::skinWeights});
}

bool mattersByDefault(const AttributeInfo& attribute, const Node& node) {
    if (node.type == NodeType::Clip)
        return attribute.section == attr::clipPlays.section;
    if (&attribute == &attr::cameraFov)
        return !node.get(attr::cameraOrthographic);
    if (&attribute == &attr::shapeTriangles)
        return node.get(attr::shapeVertices).empty();
    return !isOneOf(attribute, {&attr::bone, &attr::shapeNormals, &attr::shapeUvs, &attr::shapeSecondUvs,
                                &attr::shapeColors, &attr::shapeLines, &attr::morphNormalOffsets});
}

/// Seven rows for each map would bury the rest, so the rarer ones wait until one of their kind is set.
bool detailMatters(const AttributeInfo& detail, const Material& material, Map map) {
    const auto hasAny = [&](std::initializer_list<const AttributeInfo*> attributes) {
        return std::ranges::any_of(attributes,
                                   [&](const AttributeInfo* one) { return material.attributes.isSet(*one); });
    };
    const MapRows& rows = MapRows::of(map);
    if (&detail == &rows.tiling)
        return true;
    if (isOneOf(detail, {&rows.offset, &rows.rotation}))
        return map == Map::Color || hasAny({&rows.tiling, &rows.offset, &rows.rotation});
    if (&detail == &rows.onSecondUvs) // These are the maps that light is baked into.
        return map == Map::Occlusion || map == Map::Emissive;
    return hasAny({&rows.wrapU, &rows.wrapV, &rows.filter});
}

bool mattersByDefault(const AttributeInfo& attribute, const Material& material) {
    const auto has = [&](const AttributeInfo& other) { return material.attributes.isSet(other); };
    if (&attribute == &attr::emissiveStrength)
        return has(attr::emissive);
    if (&attribute == &attr::alphaCutoff)
        return material.get(attr::alphaMode) == AlphaMode::Mask;
    if (&attribute == &attr::normalScale)
        return has(attr::normalTexture);
    if (&attribute == &attr::occlusionStrength)
        return has(attr::occlusionTexture);
    if (isOneOf(attribute, {&attr::sheenRoughness, &imageOf(Map::Sheen), &imageOf(Map::SheenRoughness)}))
        return has(attr::sheen);
    if (isOneOf(attribute, {&attr::specularTint, &attr::ior, &imageOf(Map::Specular), &imageOf(Map::SpecularTint)}))
        return has(attr::specular) || has(attr::specularTint) || has(attr::ior);
    for (const Map map : allMaps)
        if (std::ranges::count(MapRows::of(map).details(), &attribute) > 0)
            return has(imageOf(map)) && detailMatters(attribute, material, map);
    if (isOneOf(attribute, {&attr::textureWrapU, &attr::textureWrapV, &attr::pixelated}))
        return std::ranges::any_of(material.attributes.entries(),
                                   [](const auto& entry) { return entry.attribute->type == ValueType::Image; });
    return true;
}

template <class Subject>
Readings withoutClutter(Readings readings, const Subject& subject) {
    std::erase_if(readings, [&](const Reading& reading) {
        const AttributeInfo& attribute = *reading.attribute;
        return isInternal(attribute) || (reading.source == Source::Default && !mattersByDefault(attribute, subject));
    });
    return readings;
}

} // namespace

Readings relevantRows(Readings readings, const Node& node) {
    return withoutClutter(std::move(readings), node);
}

void dropUnrecordedRows(Readings& readings, const Scene& scene, NodeId id) {
    const Recorded kind = recordedAs(scene, id);
    const Node& node = scene.node(id);
    // A recorded value that happens to be the default is not set.
    const auto mayBeRecorded = [&](const AttributeInfo& attribute) {
        return isOneOf(attribute, {&attr::position, &attr::rotation}) ||
               (attribute.section == attr::shapeType.section && node.hasShape()) ||
               (attribute.section == attr::jointType.section && node.type == NodeType::Joint) ||
               isOneOf(attribute,
                       {&attr::bodyMass, &attr::bodyVelocity, &attr::bodyAngularVelocity, &attr::bodyGravityFactor,
                        &attr::colliderLayer, &attr::colliderTrigger, &attr::gravity, &attr::gravity2d});
    };
    std::erase_if(readings, [&](const Reading& reading) {
        const AttributeInfo& attribute = *reading.attribute;
        return isRecorded(kind, attribute) &&
               (reading.source == Source::Default ? !mayBeRecorded(attribute) : &attribute == &attr::captureMoves);
    });
}

Readings relevantRows(Readings readings, const Material& material) {
    return withoutClutter(std::move(readings), material);
}

} // namespace orrery
