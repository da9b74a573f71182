#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// The bytes of a model's text file as UTF-8. Text that is not valid spoils only names and comments, so it gets a
/// warning that names the file.
QByteArray decodeModelText(ModelDraft& draft, const QString& path, const QByteArray& bytes);

} // namespace orrery
