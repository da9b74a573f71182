#pragma once

#include "engine/io/importer/model_draft.h"

#include <functional>

namespace orrery {

using ModelReader = std::function<Status(ModelDraft&)>;

/// By its extension.
bool isGltf(const QFileInfo& file);

/// Reads glTF 2 from UTF-8 or GLB bytes. It passes glTF 1, Draco and whatever does not parse on to `fallback`.
Status readGltf(ModelDraft& draft, QByteArray bytes, const ModelReader& fallback);
/// From the draft's file.
Status readGltf(ModelDraft& draft, const ModelReader& fallback);

} // namespace orrery
