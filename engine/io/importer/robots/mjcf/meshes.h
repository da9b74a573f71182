#pragma once

#include "engine/geometry/mass.h"
#include "engine/io/importer/robots/mjcf/model.h"
#include "engine/io/importer/robots/resources.h"

namespace orrery::robots::mjcf {

/// The `<mesh>` assets, each read when it is first used.
class Meshes {
public:
    struct Asset {
        MeshData data; // Empty if its file is missing.
        Vec3 scale{1};
        std::string_view weighing;
        std::optional<Matter> matter;

        /// Before its scale.
        const Matter& weighed();
    };

    Meshes(const Model& model, Resources& resources);

    Asset& of(const Entry& geom);

private:
    Asset read(const Element& element);

    const Model& model_;
    Resources& resources_;
    std::map<std::string, const Element*> elements_;
    std::map<std::string, Asset> assets_;
};

/// Its own, or else that of its file without folders and extension.
std::string assetNameOf(const Element& asset);

} // namespace orrery::robots::mjcf
