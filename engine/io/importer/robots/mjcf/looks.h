#pragma once

#include "engine/io/importer/robots/mjcf/model.h"
#include "engine/io/importer/robots/resources.h"

namespace orrery::robots::mjcf {

/// The `<material>` and `<texture>` assets.
class Looks {
public:
    Looks(const Model& model, Resources& resources);

    Material of(const Entry& geom, const LinkShape& shape);

private:
    /// As an image, or as one colour for a shape that cannot show that.
    void addTexture(Material& material, const Entry& entry, const LinkShape& shape);
    const Element& named(std::string_view tag, const std::string& name, const Element& user) const;

    const Model& model_;
    Resources& resources_;
    std::map<std::pair<std::string_view, std::string>, const Element*> assets_; // By tag and name.
    std::map<Digest, Vec3> meanColors_; // By image.
};

} // namespace orrery::robots::mjcf
