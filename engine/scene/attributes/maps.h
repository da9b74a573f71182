#pragma once

#include "engine/scene/attribute.h"

namespace orrery {

enum class TextureWrap : std::uint8_t { Repeat, Clamp, Mirror };

namespace attr {

extern const Attribute<Bytes> texture;
extern const Attribute<Bytes> metallicRoughnessTexture;
extern const Attribute<Bytes> normalTexture;
extern const Attribute<double> normalScale;
extern const Attribute<Bytes> emissiveTexture;
extern const Attribute<Bytes> occlusionTexture;
extern const Attribute<double> occlusionStrength;
extern const Attribute<Bytes> specularTexture;
extern const Attribute<Bytes> specularTintTexture;
extern const Attribute<Bytes> sheenTexture;
extern const Attribute<Bytes> sheenRoughnessTexture;
extern const Attribute<TextureWrap> textureWrapU;
extern const Attribute<TextureWrap> textureWrapV;
extern const Attribute<bool> pixelated;

} // namespace attr

} // namespace orrery
