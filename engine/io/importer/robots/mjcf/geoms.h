#pragma once

#include "engine/io/importer/robots/mjcf/looks.h"
#include "engine/io/importer/robots/mjcf/meshes.h"

namespace orrery::robots::mjcf {

struct Geom {
    std::vector<LinkShape> shapes; // None if it is neither drawn nor collides.
    Matter matter;                 // In its body's frame, with its mass as the volume.
    ContactMasks masks;
    double friction = 0;

    bool collides() const { return !shapes.empty() && shapes.back().collision != ShapeCollision::None; }
};

class GeomReader {
public:
    GeomReader(const Model& model, Resources& resources);

    /// `frame` is where its numbers start from in its body. Without `isWeighed`, it has no matter.
    Geom read(const Entry& entry, const Pose& frame, bool isWeighed);

private:
    /// Nothing for a type that is left out.
    std::optional<LinkShape> shapeOf(const Entry& entry, const Pose& frame);
    Matter matterOf(const Entry& entry, const LinkShape& shape);

    const Model& model_;
    Resources& resources_;
    Meshes meshes_;
    Looks looks_;
    std::set<std::string> paired_; // The geoms that a `<pair>` names.
};

} // namespace orrery::robots::mjcf
