#pragma once

#include "engine/core/progress.h"
#include "engine/trajectory/trajectory.h"

#include <QString>

namespace orrery {

inline constexpr qint64 mostTrajectoryBytes = qint64{128} << 20;

/// By its suffix.
bool isTrajectoryFile(const QString& path);
/// "cannot import FILE: ...".
Error refusalOfTrajectory(const QString& path, const Error& cause);

/// As `parseTrajectory`.
Result<Trajectory> readTrajectory(const QString& path, std::span<const Mechanism> mechanisms,
                                  const Mechanism* preferred = nullptr, const Progress& progress = {});

/// For callers who cannot ask what angles without a unit are in.
struct StatedAngles {
    std::optional<AngleUnit> unit;
    std::string_view howToState; // For messages, such as "--angles deg or --angles rad".
};

/// Reads and applies it. It refuses angles that could be in either unit. Warnings start with the file's name.
Result<Scene> importTrajectory(const QString& path, std::span<const Mechanism> mechanisms, const Mechanism* preferred,
                               const StatedAngles& angles, Warnings& warnings, const Progress& progress = {});

} // namespace orrery
