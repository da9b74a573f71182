#pragma once

#include "engine/io/model_import.h"
#include "engine/scene/attributes/source.h"

namespace orrery {

/// What a model is imported from, and how.
struct ModelSource {
    QString file;
    double unit = 0; // Zero believes the file.
    UpAxis up = UpAxis::Auto;

    static ModelSource of(const Node& top);
    /// With its unit and its axis.
    ImportOptions options() const;
    /// Whether its format has no way to say how large a model is.
    bool lacksUnits() const;
    bool operator==(const ModelSource&) const = default;
};

} // namespace orrery
