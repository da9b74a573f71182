#pragma once

#include "engine/core/progress.h"
#include "engine/io/export/omissions.h"
#include "engine/io/model_axes.h"
#include "engine/playback/moment.h"

#include <QString>

namespace orrery::exporting {

/// What a format's writer is given. The playback is recorded as far as the format needs.
struct Order {
    QString path;
    Moment moment; // The one to write, or the start of an animation.
    Omissions& omissions;
    Progress progress;
    ModelAxes axes;

    /// Deformed and placed, in the file's unit and axes.
    MeshData meshOf(const Surface& surface) const;
};

Status writeGlb(const Order& order);
Status writeGltf(const Order& order);
Status writeGlbWithPhysics(const Order& order);
Status writeGltfWithPhysics(const Order& order);
Status writeObj(const Order& order);
Status writeStl(const Order& order);
Status writePly(const Order& order);

} // namespace orrery::exporting
