#pragma once

#include "engine/core/result.h"

#include <QString>

#include <functional>

namespace orrery {

using FileSink = std::function<Status(std::string_view)>;
/// Calls its argument with each piece of a file, and passes on any error of that.
using FileContent = std::function<Status(const FileSink&)>;

/// Like `writeFileAtomically`, for a file that is too large to hold in memory.
Status streamFileAtomically(const QString& path, const FileContent& content);

} // namespace orrery
