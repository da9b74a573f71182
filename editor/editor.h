#pragma once

#include "editor/document.h"
#include "engine/scene/hierarchy/recorded.h"
#include "viewer/commands/commands.h"
#include "viewer/notices.h"
#include "viewer/viewport/viewport.h"
#include "viewer/worker.h"

namespace orrery {

/// What the commands of one window act on. It outlives them.
struct Editor {
    Document& document;
    Commands& commands;
    Viewport& viewport;
    Notices& notices;
    /// Set while the viewport's context menu is open, so that what is added lands there.
    std::optional<Vec3> clickedPoint;
    Worker slowEdits = Worker();

    Workspace& workspace() const { return document.workspace(); }
    const Scene& scene() const { return document.scene(); }
    const std::vector<Path>& selection() const { return document.selection(); }
    /// The last one selected, or null.
    const Node* current() const { return selection().empty() ? nullptr : &scene().node(selection().back().back()); }
    /// Likewise, but null for a node of a capture, whose physics cannot be edited.
    const Node* currentUnlessRecorded() const {
        return current() && recordedAs(scene(), current()->id) == Recorded::No ? current() : nullptr;
    }
    std::function<bool()> hasSelection() const {
        return [this] { return !selection().empty(); };
    }
};

} // namespace orrery
