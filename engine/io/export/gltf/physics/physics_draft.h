#pragma once

#include "engine/io/export/gltf/parts.h"

namespace orrery::exporting::gltf {

/// A draft that physics is being added to. A `node` is the file's, and an `index` is an occurrence.
struct PhysicsDraft {
    Draft& file;
    const Playback& playback;

    const Node& nodeAt(std::size_t index) const { return file.nodeAt(index); }
    /// The node's object of the extension. Like that of its extras, it lasts until a node is added.
    OrderedJson& physicsOf(std::size_t node);
    OrderedJson& extrasOf(std::size_t node);
    /// With all its digits, since a simulation magnifies the least difference.
    void place(std::size_t node, const Transform& transform);
    /// A node that the scene does not have. `noIndex` is the top level.
    std::size_t addHelper(const std::string& name, std::size_t parent, const Transform& transform);

    /// Puts the occurrence's value, even a default, into its extras.
    void keep(std::size_t index, const AttributeInfo& attribute);
    void noteUnseen(std::string_view what, std::size_t index);
};

OrderedJson exactly(const Vec3& vector);

void addMotion(PhysicsDraft& draft, std::size_t index);
/// `filter` is its entry of `collisionFilters`, or null.
void addColliders(PhysicsDraft& draft, std::size_t index, const OrderedJson& filter);
/// Groups, layers and worlds as systems. Null if the body collides with all, and all with it.
OrderedJson filterOf(PhysicsDraft& draft, std::size_t index, bool namesWorlds);
void addJoint(PhysicsDraft& draft, std::size_t index);
/// What is left of the nodes and the settings.
void addRemainder(PhysicsDraft& draft);

} // namespace orrery::exporting::gltf
