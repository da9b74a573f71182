#include "engine/scene/material_maps.h"

#include "engine/scene/attributes/maps.h"

namespace orrery {
namespace {

template <class T>
T overridden(const Material& material, const Attribute<T>& shared, const MapRows::Override& own) {
    return material.attributes.isSet(own) ? static_cast<T>(material.get(own) - 1) : material.get(shared);
}

template <class T>
void setOverride(Material& material, const Attribute<T>& shared, const MapRows::Override& own, T wanted) {
    material.set(own, wanted == material.get(shared) ? std::int64_t{0} : static_cast<std::int64_t>(wanted) + 1);
}

} // namespace

MapLayout MapLayout::of(const Material& material, Map map) {
    const MapRows& rows = MapRows::of(map);
    return {material.get(rows.onSecondUvs), Vec2(material.get(rows.tiling)), material.get(rows.rotation),
            Vec2(material.get(rows.offset))};
}

void MapLayout::setOn(Material& material, Map map) const {
    const MapRows& rows = MapRows::of(map);
    material.set(rows.onSecondUvs, onSecondUvs);
    material.set(rows.tiling, Vec3(tiling, 0));
    material.set(rows.rotation, rotation);
    material.set(rows.offset, Vec3(offset, 0));
}

glm::dmat2 MapLayout::axes() const {
    const double sine = std::sin(glm::radians(rotation));
    const double cosine = std::cos(glm::radians(rotation));
    return {Vec2(cosine, -sine) * tiling.x, Vec2(sine, cosine) * tiling.y};
}

Sampling Sampling::of(const Material& material, Map map) {
    const MapRows& rows = MapRows::of(map);
    return {overridden(material, attr::textureWrapU, rows.wrapU), overridden(material, attr::textureWrapV, rows.wrapV),
            overridden(material, attr::pixelated, rows.filter)};
}

void Sampling::setOn(Material& material) const {
    material.set(attr::textureWrapU, toValue(wrapU));
    material.set(attr::textureWrapV, toValue(wrapV));
    material.set(attr::pixelated, pixelated);
}

void Sampling::setOn(Material& material, Map map) const {
    const MapRows& rows = MapRows::of(map);
    setOverride(material, attr::textureWrapU, rows.wrapU, wrapU);
    setOverride(material, attr::textureWrapV, rows.wrapV, wrapV);
    setOverride(material, attr::pixelated, rows.filter, pixelated);
}

} // namespace orrery
