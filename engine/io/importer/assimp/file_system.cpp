#include "engine/io/importer/assimp/file_system.h"

#include "engine/io/files/files.h"
#include "engine/io/import_formats.h"
#include "engine/io/importer/assimp/dialects/collada_morphs.h"
#include "engine/io/importer/model_text.h"

#include <QFileInfo>

#include <assimp/MemoryIOWrapper.h>

#include <algorithm>
#include <cctype>

namespace orrery::assimp {
namespace {

/// Holds the bytes before the stream that reads them is made.
struct Text {
    QByteArray bytes;
};

class TextStream : Text, public Assimp::MemoryIOStream {
public:
    explicit TextStream(const QByteArray& text)
        : Text{text}, MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.constData()),
                                     static_cast<std::size_t>(bytes.size())) {}
};

bool holdsText(const QString& suffix) {
    return std::ranges::any_of(importFormats(),
                               [&](const ImportFormat& format) { return format.textSuffixes.contains(suffix); });
}

/// Assimp's Collada reader misreads numbers that follow a space at the start of an element.
void trimElements(QByteArray& xml) {
    const auto isGap = [](char before, unsigned char next) { return before == '>' && std::isspace(next) != 0; };
    xml.erase(std::unique(xml.begin(), xml.end(), isGap), xml.end());
}

} // namespace

Assimp::IOStream* FileSystem::Open(const char* file, const char* mode) {
    const QFileInfo info(QFile::decodeName(file));
    if (!info.isFile())
        return nullptr;
    if (const Status admitted = draft_.admitFile(info.filePath()); !admitted) {
        draft_.warn(admitted.error().message);
        refusal_ = admitted;
        return nullptr;
    }
    const QString suffix = info.suffix().toLower();
    if (!holdsText(suffix))
        return DefaultIOSystem::Open(file, mode);
    const auto bytes = readFile(info.filePath());
    if (!bytes)
        return nullptr;
    QByteArray text = decodeModelText(draft_, info.filePath(), *bytes);
    if (suffix == "dae") {
        detachMorphs(text);
        trimElements(text);
    }
    return new TextStream(text);
}

} // namespace orrery::assimp
