#include "engine/io/model_source.h"

#include "engine/scene/attributes/source.h"

#include <QFileInfo>

namespace orrery {

ModelSource ModelSource::of(const Node& top) {
    return {QString::fromStdString(top.get(attr::sourceFile)), top.get(attr::sourceUnit), top.get(attr::sourceUp)};
}

Result<LoadedScene> ModelSource::read(FileAccess& access, const Progress& progress) const {
    ImportOptions options{.progress = progress, .access = &access};
    if (unit > 0)
        options.unit = unit;
    if (up != UpAxis::Auto)
        options.up = static_cast<int>(up) - static_cast<int>(UpAxis::X);
    auto loaded = importModel(file, options);
    if (!loaded)
        return fail("cannot import {}: {}", file.toStdString(), loaded.error().message);
    return loaded;
}

bool ModelSource::lacksUnits() const {
    return QStringList{"obj", "stl", "ply", "bvh", "off"}.contains(QFileInfo(file).suffix(), Qt::CaseInsensitive);
}

} // namespace orrery
