#pragma once

#include "editor/document.h"
#include "viewer/hierarchy/hierarchy_panel.h"

namespace orrery {

/// Turns the hierarchy's renames, drags and switches into edits, for as long as the document lives.
void enableEditing(HierarchyPanel& panel, Document& document);

/// Flips a flag of the last node, and gives the others the same value.
void toggleFlag(Document& document, std::span<const NodeId> nodes, const AttributeInfo& flag);

} // namespace orrery
