#include "viewer/render/finish.h"

#include <glm/gtc/color_space.hpp>

namespace orrery {

Finish Finish::of(const Material& material) {
    return {
        .maps = {material.get(attr::texture), material.get(attr::metallicRoughnessTexture),
                 material.get(attr::normalTexture), material.get(attr::emissiveTexture),
                 material.get(attr::occlusionTexture)},
        .sampling = {material.get(attr::textureWrapU), material.get(attr::textureWrapV), material.get(attr::pixelated)},
        .emissive = convertSRGBToLinear(Vec3(material.get(attr::emissive))) * material.get(attr::emissiveStrength),
        .metallic = material.get(attr::metallic),
        .roughness = material.get(attr::roughness),
        .normalScale = material.get(attr::normalScale),
        .occlusionStrength = material.get(attr::occlusionStrength),
        .cutoff = material.get(attr::alphaCutoff),
        .alphaMode = material.get(attr::alphaMode),
        .occlusionOnSecondUvs = material.get(attr::occlusionOnSecondUvs),
        .singleSided = material.get(attr::singleSided),
        .unlit = material.get(attr::unlit),
        .vertexColors = true};
}

Finish Finish::plain() {
    Finish finish = of(Material());
    finish.vertexColors = false;
    return finish;
}

Digest Finish::digest() const {
    Hasher hasher;
    for (const Bytes& image : maps)
        hasher.add(image.digest());
    hasher.add(sampling, emissive, metallic, roughness, normalScale, occlusionStrength, cutoff, alphaMode,
               occlusionOnSecondUvs, singleSided, unlit, vertexColors);
    return hasher.digest();
}

} // namespace orrery
