#pragma once

#include <QFileInfo>
#include <optional>

namespace orrery::robots {

/// The folder of a ROS package.
struct Package {
    QString folder;
    /// The robot lies in it, or the user's environment names it. Any other is read only if it is allowed.
    bool isTrusted = false;
};

/// A folder above the robot's file, one on `ROS_PACKAGE_PATH` or `AMENT_PREFIX_PATH`, or one beside those above it.
std::optional<Package> findPackage(const QString& name, const QFileInfo& robot);

} // namespace orrery::robots
