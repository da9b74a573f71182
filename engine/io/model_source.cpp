#include "engine/io/model_source.h"

#include "engine/io/import_formats.h"
#include "engine/scene/attributes/source.h"

namespace orrery {

ModelSource ModelSource::of(const Node& top) {
    return {QString::fromStdString(top.get(attr::sourceFile)), top.get(attr::sourceUnit), top.get(attr::sourceUp)};
}

ImportOptions ModelSource::options() const {
    ImportOptions options;
    if (unit > 0)
        options.unit = unit;
    switch (up) {
    case UpAxis::Auto: break;
    case UpAxis::X: options.up = 0; break;
    case UpAxis::Y: options.up = 1; break;
    case UpAxis::Z: options.up = 2; break;
    }
    return options;
}

bool ModelSource::lacksUnits() const {
    const ImportFormat* format = importFormatOf(file);
    return format && format->lacksUnits;
}

} // namespace orrery
