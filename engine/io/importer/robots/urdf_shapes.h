#pragma once

#include "engine/io/importer/robots/resources.h"

namespace orrery::robots {

/// Reads the visuals and colliders of a URDF's links.
class UrdfShapes {
public:
    UrdfShapes(const Element& robot, Resources& resources);

    /// A mesh that `moves` collides as its hull.
    std::vector<LinkShape> of(const Element& link, bool moves);

private:
    std::optional<Material> materialOf(const Element& visual);
    /// One for each piece of a mesh, and none for a missing one.
    std::vector<LinkShape> shapesIn(const Element& holder, const LinkShape& blank);

    Resources& resources_;
    std::map<std::string, const Element*> materials_; // The first definition of each name.
};

/// From an element's `<origin>`.
Pose originOf(const Element& element);

} // namespace orrery::robots
