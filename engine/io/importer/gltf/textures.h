#pragma once

#include "engine/io/importer/gltf/accessors.h"
#include "engine/io/importer/model_draft.h"
#include "engine/scene/material_maps.h"

#include <map>

namespace orrery::gltf {

/// A texture as one map of a material refers to it.
struct TextureUse {
    Map map = Map::Color;
    int texture = -1;
    int set = 0; // Of texture coordinates.
    MapLayout layout;
};

/// The most telling first.
std::vector<TextureUse> textureUsesOf(const tinygltf::Material& material);

/// Reads each image once.
class Textures {
public:
    Textures(const tinygltf::Model& model, const Accessors& accessors, ModelDraft& draft)
        : model_(model), accessors_(accessors), draft_(draft) {}

    /// Warns if it cannot be had.
    void setImage(Material& material, const TextureUse& use);
    Sampling samplingOf(const TextureUse& use) const;

private:
    int sourceOf(const tinygltf::Texture& texture);
    Result<Bytes> imageAt(int index);

    const tinygltf::Model& model_;
    const Accessors& accessors_;
    ModelDraft& draft_;
    std::map<int, Result<Bytes>> embedded_;
};

} // namespace orrery::gltf
