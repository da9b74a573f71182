#pragma once

#include <QFileInfo>

#include <optional>
#include <string_view>

namespace orrery {

/// As UTF-8. What is not that is taken as Shift-JIS if it looks like it, and else as Latin-1.
QString decodeText(std::string_view text);

/// The regular file that a model refers to. The reference may be percent-encoded, have backslashes or another letter
/// case, or be a path on another machine; the file may also lie beside the model or in a folder of textures.
std::optional<QString> findCompanion(const QFileInfo& model, std::string_view reference);

} // namespace orrery
