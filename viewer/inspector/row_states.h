#pragma once

#include "viewer/inspector/attribute_row.h"

/// What a row of the inspector says about everything that is selected. In each list the current one comes first.
namespace orrery {

/// `reading` is the current node's, at the playhead.
RowState nodeRowState(Workspace& workspace, const Reading& reading, std::span<const Node* const> nodes);
/// The same for what a capture decides: its value at the playhead, with nothing to key or reset.
RowState recordedRowState(Workspace& workspace, const Reading& reading, std::span<const Node* const> nodes);
RowState materialRowState(const AttributeInfo& attribute, std::span<const Material* const> materials);

} // namespace orrery
