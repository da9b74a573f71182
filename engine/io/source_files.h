#pragma once

#include "engine/io/model_import.h"

/// `source.file` is absolute in an open scene and relative in its file, so that a scene can move with its models.
namespace orrery {

/// For a scene that is kept in `folder`. A model that shares no folder with it but the root stays absolute.
Scene withRelativeSources(const Scene& scene, const QString& folder);
Scene withAbsoluteSources(const Scene& scene, const QString& folder);

/// What a model is imported from, and how.
struct ModelSource {
    QString file;
    double unit = 0; // Zero believes the file.
    UpAxis up = UpAxis::Auto;

    static ModelSource of(const Node& top);
    /// Slow. An error names the file.
    Result<LoadedScene> read(const Progress& progress = {}) const;
    /// Whether its format has no way to say how large a model is.
    bool lacksUnits() const;
    bool operator==(const ModelSource&) const = default;
};

} // namespace orrery
