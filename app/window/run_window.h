#pragma once

#include "editor/viewpoints/bookmark.h"
#include "engine/trajectory/angle_unit.h"

#include <optional>

namespace orrery {

class MainWindow;

/// What the first window starts with.
struct WindowStart {
    std::string file; // Empty for an empty scene. A script is only offered.
    std::vector<std::string> overrides;
    std::string watchedScript; // It first runs when the file has opened.
    std::vector<std::string> trajectories;
    std::optional<AngleUnit> angles;
    Bookmark bookmark;
};

void startWindow(MainWindow& window, const WindowStart& start);
/// Returns when the last window is closed.
Status runWindow(const WindowStart& start, char** argv);

} // namespace orrery
