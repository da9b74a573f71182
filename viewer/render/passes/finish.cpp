#include "viewer/render/passes/finish.h"

#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"

#include <glm/gtc/color_space.hpp>

namespace orrery {

Finish Finish::of(const Material& material) {
    const double amplitude = (material.get(attr::ior) - 1) / (material.get(attr::ior) + 1);
    Finish finish{.emissive = convertSRGBToLinear(material.get(attr::emissive)) * material.get(attr::emissiveStrength),
                  .reflectance = amplitude * amplitude * material.get(attr::specularTint),
                  .sheen = convertSRGBToLinear(material.get(attr::sheen)),
                  .metallic = material.get(attr::metallic),
                  .roughness = material.get(attr::roughness),
                  .specular = material.get(attr::specular),
                  .sheenRoughness = material.get(attr::sheenRoughness),
                  .normalScale = material.get(attr::normalScale),
                  .occlusionStrength = material.get(attr::occlusionStrength),
                  .cutoff = material.get(attr::alphaCutoff),
                  .alphaMode = material.get(attr::alphaMode),
                  .singleSided = material.get(attr::singleSided),
                  .unlit = material.get(attr::unlit),
                  .vertexColors = true};
    for (const Map map : allMaps)
        if (const Bytes& image = material.get(MapRows::of(map).image); !image.empty())
            finish.maps[static_cast<std::size_t>(map)] = {image, MapLayout::of(material, map),
                                                          Sampling::of(material, map)};
    return finish;
}

Finish Finish::plain() {
    Finish finish = of(Material());
    finish.vertexColors = false;
    return finish;
}

Digest Finish::digest() const {
    Hasher hasher;
    for (const auto& [image, layout, sampling] : maps) {
        hasher.add(image.empty());
        if (!image.empty())
            hasher.add(image.digest(), layout.onSecondUvs, layout.tiling, layout.rotation, layout.offset, sampling);
    }
    hasher.add(emissive, reflectance, sheen, metallic, roughness, specular, sheenRoughness, normalScale,
               occlusionStrength, cutoff, alphaMode, singleSided, unlit, vertexColors);
    return hasher.digest();
}

} // namespace orrery
