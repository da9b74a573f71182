#include "engine/io/importer/model_text.h"

#include "engine/io/decoded_text.h"

namespace orrery {

QByteArray decodeModelText(ModelDraft& draft, const QString& path, const QByteArray& bytes) {
    const DecodedText text = decodeText(bytes);
    if (!text.validity)
        draft.warn(fmt::format("names in \"{}\" may be garbled or mixed up: {}",
                               QFileInfo(path).fileName().toStdString(), text.validity.error().message));
    return text.utf8;
}

} // namespace orrery
