#pragma once

#include "editor/document.h"
#include "viewer/inspector/inspector.h"

namespace orrery {

/// Turns the inspector's gestures into edits, for as long as the document lives.
void enableEditing(Inspector& inspector, Document& document);

} // namespace orrery
