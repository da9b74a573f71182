#include "engine/io/files.h"

#include "engine/io/file_limits.h"
#include "engine/io/file_stream.h"

#include <QFileInfo>
#include <QStringDecoder>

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
    const auto marked = QStringConverter::encodingForData(bytes);
    if (!marked && bytes.isValidUtf8() && !bytes.contains('\0'))
        return bytes; // Spares a large file two copies.
    QStringDecoder decoder(marked.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    if (!decoder.hasError() && text.isValidUtf16() && !text.contains(QChar::Null))
        return text.toUtf8();
    const auto isFault = [](QChar letter) { return letter == QChar::ReplacementCharacter || letter.isNull(); };
    return fail("line {} is not valid {} text; save the file as UTF-8",
                std::count(text.begin(), std::ranges::find_if(text, isFault), u'\n') + 1, decoder.name());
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
