#pragma once

#include "engine/io/importer/robots/mjcf/entry.h"

namespace orrery::robots::mjcf {

/// How a file's numbers are to be read.
class Compiler {
public:
    explicit Compiler(const Element& root);

    /// All of the `<compiler>` elements.
    const Entry& settings() const { return settings_; }
    double radiansOf(double angle) const { return isInDegrees_ ? glm::radians(angle) : angle; }
    /// From `pos`, and whichever form of orientation it has.
    Pose poseOf(const Entry& entry) const;
    /// The attribute `range`, if the attribute `limited` says that it counts, or leaves that to `autolimits`.
    std::optional<Range> rangeOf(const Entry& entry, std::string_view range, std::string_view limited) const;
    /// Of an asset's `file`, whose folder is in the setting `meshdir` or `texturedir`.
    std::string pathOf(const Element& asset, std::string_view folderSetting) const;

private:
    Quat rotationOf(const Element& element) const;
    double degreesOf(double angle) const { return isInDegrees_ ? angle : glm::degrees(angle); }

    Entry settings_;
    bool isInDegrees_;
    std::string sequence_;
    QString mainFile_;
};

/// From an attribute with w first.
Quat quatOf(const Element& element, std::string_view name);

} // namespace orrery::robots::mjcf
