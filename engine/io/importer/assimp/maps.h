#pragma once

#include "engine/core/result.h"
#include "engine/scene/attributes/material.h"

#include <assimp/texture.h>

/// Turns the maps of old formats into those of a material. An empty image stands for a map that is not there.
namespace orrery::assimp {

Result<Bytes> embeddedImage(const aiTexture& texture);

/// The colours of one image, with the alpha of the other, or its brightness if it has none.
Bytes withOpacity(const Bytes& colors, const Bytes& opacity);
/// A mask if nearly every pixel is either solid or clear.
AlphaMode alphaModeOf(const Bytes& image);
Bytes packMetalAndRough(const Bytes& metal, const Bytes& rough);
/// Files do not tell bump maps and normal maps apart, but only normal maps are blue.
Bytes asNormalMap(const Bytes& bumps);

} // namespace orrery::assimp
