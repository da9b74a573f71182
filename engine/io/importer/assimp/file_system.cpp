#include "engine/io/importer/assimp/file_system.h"

#include "engine/io/files.h"
#include "engine/io/importer/assimp/collada_morphs.h"
#include "engine/io/importer/companions.h"

#include <QDir>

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

bool isMarkedText(const QFileInfo& file) {
    static const QStringList suffixes{"ac", "ase", "bvh", "dae", "irr", "irrmesh", "mtl", "obj", "off", "ply", "xml"};
    QFile bytes(file.filePath());
    if (!suffixes.contains(file.suffix(), Qt::CaseInsensitive) || !bytes.open(QIODevice::ReadOnly))
        return false;
    const QByteArray start = bytes.read(3);
    return start.startsWith("\xFF\xFE") || start.startsWith("\xFE\xFF") || start == "\xEF\xBB\xBF";
}

/// Assimp's OBJ reader drops a vertex that has a number like ".5".
void addLeadingZeros(QByteArray& obj) {
    if (!obj.contains(" ."))
        return;
    QByteArrayList lines = obj.split('\n');
    for (QByteArray& line : lines)
        if (line.startsWith('v'))
            line.replace(" .", " 0.");
    obj = lines.join('\n');
}

/// Assimp's Collada reader misreads numbers that follow a space at the start of an element.
void trimElements(QByteArray& xml) {
    const auto isGap = [](char before, unsigned char next) { return before == '>' && std::isspace(next) != 0; };
    xml.erase(std::unique(xml.begin(), xml.end(), isGap), xml.end());
}

} // namespace

Assimp::IOStream* FileSystem::Open(const char* file, const char* mode) {
    QFileInfo info(QFile::decodeName(file));
    const auto is = [&](const char* suffix) { return info.suffix().trimmed().toLower() == suffix; };
    if (is("mtl"))
        info.setFile(locateLibrary(file));
    if (!info.isFile())
        return nullptr;
    const bool isMarked = isMarkedText(info);
    if (isMarked || is("dae") || is("obj")) {
        if (auto text = isMarked ? readText(info.filePath()) : readFile(info.filePath())) {
            if (is("obj"))
                addLeadingZeros(*text);
            if (is("dae")) {
                detachMorphs(*text);
                trimElements(*text);
            }
            return new TextStream(*text);
        }
    }
    return DefaultIOSystem::Open(QFile::encodeName(info.filePath()).constData(), mode);
}

QString FileSystem::locateLibrary(std::string_view path) {
    const QString written = decodeText(path).trimmed();
    const auto found = findCompanion(model_, model_.dir().relativeFilePath(written).toStdString());
    (found ? found_ : missing_).append(QFileInfo(QString(written).replace('\\', '/')).fileName());
    return found.value_or("");
}

QStringList FileSystem::missingLibraries() const {
    // In place of a missing library, Assimp tries the one that is named like the model.
    const QString standIn = model_.completeBaseName() + ".mtl";
    QStringList names = missing_;
    names.removeDuplicates();
    if (names.size() > 1)
        names.removeAll(standIn);
    return found_.contains(standIn) ? QStringList() : names;
}

} // namespace orrery::assimp
