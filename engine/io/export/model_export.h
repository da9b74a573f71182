#pragma once

#include "engine/core/progress.h"
#include "engine/io/export/export_formats.h"
#include "engine/io/model_axes.h"

#include <QString>

#include <memory>
#include <optional>
#include <utility>

namespace orrery {

class Scene;
struct Playback;

/// A file to write, of the kind that its suffix names: a scene file or a model.
class Export {
public:
    /// Fails for an unknown suffix, and for a time or other axes with a format that is not of one moment.
    static Result<Export> to(const QString& path, std::optional<double> time = std::nullopt, ModelAxes axes = {});

    /// The same file, of this moment if its format holds only one.
    Export at(double time) const;
    /// The same file, with bodies, colliders and joints in place of their motion. Fails if its format cannot hold them.
    Result<Export> withPhysics() const;
    /// Whether its format leaves the unit and the up axis open.
    bool takesAxes() const { return format_ && !format_->isAnimated; }
    /// Fails as writing the file would, and leaves it as it is.
    Status check() const;
    /// How far the simulation must have been requested before `write`. A scene file needs none, nor does physics.
    std::optional<double> timeNeeded(const Scene& scene) const;
    /// Waits for the simulation, on any thread. Gives what the format cannot hold.
    Result<Warnings> write(const std::shared_ptr<const Playback>& playback, const Progress& progress = {}) const;

private:
    Export(QString path, const ExportFormat* format, double time, ModelAxes axes)
        : path_(std::move(path)), format_(format), time_(time), axes_(axes) {}

    QString path_;
    const ExportFormat* format_; // Null for a scene file.
    double time_;
    ModelAxes axes_;
    bool hasPhysics_ = false;
};

} // namespace orrery
