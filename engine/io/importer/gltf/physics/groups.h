#pragma once

#include "engine/io/importer/gltf/physics/description.h"

namespace orrery::gltf {

/// Says in groups what a file's filters say. A group can only be ignored, so a list of the systems to collide with
/// becomes a list of all the others.
class FilterGroups {
public:
    explicit FilterGroups(const std::set<CollisionFilter>& filters);

    /// The filter is one of those.
    void apply(const CollisionFilter& filter, Node& body) const;

private:
    using Systems = CollisionFilter::Systems;

    Systems ignoredBy(const CollisionFilter& filter) const;

    std::set<Systems> memberships_;
    std::map<CollisionFilter, Systems> ignored_;
    Systems allIgnored_;
};

/// Appends to `collider.groups` or `collider.ignores`.
void addName(Node& body, const Attribute<std::string>& list, const std::string& name);

} // namespace orrery::gltf
