#pragma once

#include "engine/io/scene_format.h"

#include <QString>

#include <chrono>
#include <stop_token>

namespace orrery {

struct ImportOptions {
    std::stop_token cancel;
    std::chrono::milliseconds timeLimit = std::chrono::minutes(3);
    QString program; // `orrery-import` beside this executable by default.
};

/// Runs Assimp in a child process, since some files crash it. The model becomes one root mob.
Result<LoadedScene> importModel(const QString& path, const ImportOptions& options = {});

/// The importer's side: it prints the scene, starts each line of its standard error that is meant for the user with
/// this mark, and exits with 1 if the last of those is an error.
inline constexpr std::string_view importerMessageMark = "orrery-import: ";

} // namespace orrery
