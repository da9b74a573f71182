#pragma once

#include "engine/core/result.h"

#include <QByteArray>
#include <QString>

namespace orrery {

Result<QByteArray> readFile(const QString& path);
/// As UTF-8, from that or from the encoding that a byte-order mark names. An error names the first line that is not
/// valid.
Result<QByteArray> toText(const QByteArray& bytes);
Result<QByteArray> readText(const QString& path);
/// Afterwards the file is whole: the new bytes, or after a failure the old ones.
Status writeFileAtomically(const QString& path, std::string_view bytes);

inline std::string_view viewOf(const QByteArray& bytes) {
    return {bytes.data(), static_cast<std::size_t>(bytes.size())};
}

} // namespace orrery
