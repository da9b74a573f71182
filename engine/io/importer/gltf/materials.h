#pragma once

#include "engine/io/importer/gltf/textures.h"
#include "engine/scene/attributes/look.h"

#include <map>

namespace orrery::gltf {

/// A material, and which sets of texture coordinates a mesh that uses it must hold in its two lists of UVs.
struct Look {
    MaterialId material = noMaterial;
    std::string name;
    int uvs = 0;
    int secondUvs = 1;
};

/// Adds each material to the draft when it is first asked for.
class Materials {
public:
    Materials(const tinygltf::Model& model, const Accessors& accessors, ModelDraft& draft)
        : model_(model), draft_(draft), textures_(model, accessors, draft) {}

    const Look& look(int index);

private:
    Look convert(const tinygltf::Material& source, int index);
    void setMaps(Material& material, Look& look, const tinygltf::Material& source);
    void warnOfLosses(const Material& material, const tinygltf::Material& source);

    const tinygltf::Model& model_;
    ModelDraft& draft_;
    Textures textures_;
    std::map<int, Look> looks_;
};

} // namespace orrery::gltf
