#include "engine/io/files/files.h"

#include "engine/io/decoded_text.h"
#include "engine/io/files/file_limits.h"
#include "engine/io/files/file_stream.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace orrery {

Result<QByteArray> readFile(const QString& path) try {
    QFile file(path);
    if (QFileInfo(path).isDir())
        return fail("it is a folder, not a file");
    if (!file.open(QIODevice::ReadOnly))
        return fail("{}", file.errorString().toStdString());
    const auto isTooLarge = [](qint64 bytes) { return std::cmp_greater(bytes, mostFileBytes); };
    if (isTooLarge(file.size()))
        return fileTooLarge();

    // A pipe does not tell its size, and may never end.
    QByteArray bytes;
    for (QByteArray piece = file.read(std::max<qint64>(file.size(), 1)); !piece.isEmpty(); piece = file.read(1 << 16))
        if (isTooLarge(bytes.append(piece).size()))
            return fileTooLarge();
    if (file.error() != QFile::NoError)
        return fail("{}", file.errorString().toStdString());
    return bytes;
} catch (const std::bad_alloc&) {
    return outOfMemory();
}

Result<QByteArray> toText(const QByteArray& bytes) try {
    const DecodedText text = decodeText(bytes);
    ORRERY_TRY(text.validity);
    return text.utf8;
} catch (const std::bad_alloc&) {
    return outOfMemory();
}

Result<QByteArray> readText(const QString& path) {
    return readFile(path).and_then(toText);
}

Status writeFileAtomically(const QString& path, std::string_view bytes) {
    return streamFileAtomically(path, [&](const auto& write) { return write(bytes); });
}

} // namespace orrery
