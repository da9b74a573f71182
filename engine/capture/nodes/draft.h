#pragma once

#include "engine/scene/scene_builder.h"

namespace orrery::captured {

/// A program's numbers can be anything, and a scene's cannot. These take the nearest that the attribute accepts, and
/// leave it unset for NaN.
void setWithin(Entity& entity, const Attribute<double>& attribute, double value);
void setWithin(Entity& entity, const Attribute<Vec3>& attribute, const Vec3& value);
void setPose(Node& node, const Pose& pose);
/// Holds from that time on. One that changes nothing is left out.
void putStepKey(Node& node, const AttributeInfo& attribute, double time, const Value& value);

/// The scene of a capture as it is put together. A node's `source.key` is the names on its way, so that what the user
/// adds to it lasts when the program is recorded again.
class Draft {
public:
    explicit Draft(Node top);

    NodeId top() const { return top_; }
    /// If a sibling has its name, it gets the number too.
    NodeId add(Node node, NodeId parent, std::size_t number);
    /// The one folder of that name there.
    NodeId folder(const std::string& name, NodeId parent);
    /// The one material of that name.
    MaterialId material(const std::string& name);
    SceneBuilder& builder() { return builder_; }

private:
    SceneBuilder builder_;
    NodeId top_;
    std::set<std::pair<NodeId, std::string>> names_;
    std::map<std::pair<NodeId, std::string>, NodeId> folders_;
    std::map<std::string, MaterialId> materials_;
};

} // namespace orrery::captured
