#pragma once

#include "engine/io/importer/gltf/accessors.h"
#include "engine/io/importer/model_draft.h"

#include <map>

namespace orrery::gltf {

/// Which texture coordinates a map reads, and how KHR_texture_transform moves them.
struct Mapping {
    int set = 0;
    Mat3 transform{1};

    bool operator==(const Mapping&) const = default;
};

/// A material, and what a mesh that uses it must hold in its two lists of UVs.
struct Look {
    MaterialId material = noMaterial;
    std::string name;
    Mapping uvs;
    Mapping secondUvs{.set = 1};
};

/// Adds each material to the draft when it is first asked for.
class Materials {
public:
    Materials(const tinygltf::Model& model, const Accessors& accessors, ModelDraft& draft)
        : model_(model), accessors_(accessors), draft_(draft) {}

    const Look& look(int index);

private:
    struct Map;

    Look convert(const tinygltf::Material& source, int index);
    std::vector<Map> mapsOf(const tinygltf::Material& source) const;
    void setMap(Material& material, const Map& map);
    void setSampling(Material& material, const Map& map) const;
    void chooseMappings(Look& look, Material& material, std::span<const Map> maps);
    Result<Bytes> imageAt(int index);

    const tinygltf::Model& model_;
    const Accessors& accessors_;
    ModelDraft& draft_;
    std::map<int, Look> looks_;
    std::map<int, Result<Bytes>> embedded_;
};

} // namespace orrery::gltf
