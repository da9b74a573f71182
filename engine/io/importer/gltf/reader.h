#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// By its extension, or else by its start: no other format of models is JSON.
bool isGltf(const QFileInfo& file);

/// Reads glTF 2 from UTF-8 or GLB bytes, and leaves glTF 1 to `readVersionOne`.
Status readGltf(ModelDraft& draft, const QByteArray& bytes, const ModelReader& readVersionOne);
/// From the draft's file.
Status readGltf(ModelDraft& draft, const ModelReader& readVersionOne);

} // namespace orrery
