#pragma once

#include <QFileInfo>

#include <optional>
#include <string_view>

namespace orrery {

/// As UTF-8, or as Latin-1 if it is not that.
QString decodeText(std::string_view text);

/// The regular file that a model refers to. The reference may be percent-encoded, have backslashes or another letter
/// case, or be a path on another machine; the file may also lie beside the model or in a folder of textures.
std::optional<QString> findCompanion(const QFileInfo& model, std::string_view reference);

} // namespace orrery
