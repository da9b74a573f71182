#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/polygons/model.h"
#include "engine/io/importer/polygons/words.h"

#include <functional>

namespace orrery::polygons {

/// Gives `parse` the bytes of a file, and fails if that throws Malformed. Unless they are binary, it gets them as
/// UTF-8.
Status parseFile(ModelDraft& draft, const QString& path, const std::function<void(std::string_view)>& parse,
                 bool (*isBinary)(std::string_view) = nullptr);

/// The same for the draft's own file, which must hold a face, a line or a point.
Result<Model> parseModel(ModelDraft& draft, const std::function<Model(std::string_view)>& parse,
                         bool (*isBinary)(std::string_view) = nullptr);

void reportReading(ModelDraft& draft, double share);

} // namespace orrery::polygons
