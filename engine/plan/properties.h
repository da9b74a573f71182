#pragma once

#include "engine/scene/attribute.h"
#include "engine/world/scripts/commands.h"

/// Between the attributes of the scene and the properties that scripts change in a world.
namespace orrery {

/// Nothing if a node's script cannot set it.
std::optional<Property> propertyOf(const AttributeInfo& attribute);
const AttributeInfo& attributeOf(Property property, NodeType type);
/// Those that have a property, and that a script sets by name.
std::vector<std::string_view> settableNames();

} // namespace orrery
