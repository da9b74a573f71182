#pragma once

#include "engine/core/progress.h"
#include "engine/io/model_axes.h"
#include "engine/io/scene_format.h"

#include <QString>

#include <chrono>
#include <optional>

namespace orrery {

class FileAccess;

struct ImportOptions {
    Progress progress;
    /// Metres in one unit of the file. Like `up`, it replaces what the file says or its format implies.
    std::optional<double> unit;
    /// The file's axis that points up: 0 for X, 1 for Y, 2 for Z.
    std::optional<int> up;
    /// Learns which files were read and refused, also after a failure. Without it, nothing more is allowed.
    FileAccess* access = nullptr;
    /// Reads only the start of a capture, for a caller that goes on with the reader of its footage.
    bool followsCaptures = false;
    std::chrono::milliseconds timeLimit = std::chrono::minutes(3);
    QString program; // The `orrery-import` that came with this executable by default.
};

/// Reads it in a child process, since some files crash or hang a reader. The model becomes one root mob.
Result<LoadedScene> importModel(const QString& path, const ImportOptions& options = {});

/// The importer's side. It takes a path, a unit, an axis (each empty unless overridden) and the allowed places, and
/// prints the scene. Each line of its standard error that is meant for the user starts with this mark, and it exits
/// with 1 if the last of those is an error.
inline constexpr std::string_view importerMessageMark = "orrery-import: ";
/// Starts a line with the share that is done, a space and the activity.
inline constexpr std::string_view importerProgressMark = "orrery-import progress: ";
/// Each starts a line with the percent-encoded path of a file that the model names.
inline constexpr std::string_view importerReadMark = "orrery-import read: ";
inline constexpr std::string_view importerRefusedMark = "orrery-import refused: ";

} // namespace orrery
