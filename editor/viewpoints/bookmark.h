#pragma once

#include <QString>

#include <optional>
#include <string>
#include <vector>

namespace orrery {

class Notices;
class Viewport;
class Workspace;

/// A time and a selection to open a file at: `--time` and `--select`.
struct Bookmark {
    std::optional<double> time;
    std::vector<std::string> selected; // Paths.

    static Bookmark of(Workspace& workspace);
    bool isEmpty() const { return !time && selected.empty(); }
    /// For a POSIX shell.
    std::string commandLineFor(const QString& file) const;
    /// Frames the selection once it is simulated that far. A notice names what the scene does not have.
    void show(Viewport& viewport, Notices& notices) const;
};

} // namespace orrery
