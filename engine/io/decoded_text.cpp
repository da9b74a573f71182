#include "engine/io/decoded_text.h"

#include <QStringDecoder>

namespace orrery {

DecodedText decodeText(const QByteArray& bytes) {
    QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8),
                           QStringDecoder::Flag::Stateless);
    const QString text = decoder(bytes);
    if (!decoder.hasError())
        return {text.toUtf8(), {}};
    const qsizetype line = text.left(text.indexOf(QChar::ReplacementCharacter)).count('\n') + 1;
    return {text.toUtf8(), fail("line {} is not valid {} text; save the file as UTF-8", line, decoder.name())};
}

} // namespace orrery
