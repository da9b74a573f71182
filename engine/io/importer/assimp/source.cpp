#include "engine/io/importer/assimp/source.h"

#include <QFile>

#include <assimp/commonMetaData.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace orrery::assimp {
namespace {

/// By a word in the name of Assimp's reader, since a file's suffix may be missing or wrong.
constexpr std::array<std::pair<const char*, Format>, 12> readers{{{"(AMF)", Format::Amf},
                                                                  {"Blender", Format::Blend},
                                                                  {"BVH", Format::Bvh},
                                                                  {"Collada", Format::Collada},
                                                                  {"CharacterStudio", Format::Csm},
                                                                  {"FBX", Format::Fbx},
                                                                  {"glTF", Format::Gltf},
                                                                  {"Wavefront", Format::Obj},
                                                                  {"Open Game Engine", Format::OpenGex},
                                                                  {"(STL)", Format::Stl},
                                                                  {"3DS", Format::ThreeDs},
                                                                  {"3mf", Format::ThreeMf}}};

QString noteOf(const aiScene& model, const char* key) {
    aiString note;
    return model.mMetaData && model.mMetaData->Get(key, note) ? QString::fromUtf8(note.C_Str()) : QString();
}

QByteArray zipMember(const QString& path, const QString& ending, qint64 most) {
    const std::unique_ptr<void, int (*)(unzFile)> archive(unzOpen64(QFile::encodeName(path).constData()), unzClose);
    for (int status = unzGoToFirstFile(archive.get()); status == UNZ_OK; status = unzGoToNextFile(archive.get())) {
        std::array<char, 4096> buffer{};
        unzGetCurrentFileInfo64(archive.get(), nullptr, buffer.data(), buffer.size() - 1, nullptr, 0, nullptr, 0);
        if (!QString(buffer.data()).endsWith(ending, Qt::CaseInsensitive) ||
            unzOpenCurrentFile(archive.get()) != UNZ_OK)
            continue;
        QByteArray bytes;
        int count = 0;
        while (bytes.size() < most && (count = unzReadCurrentFile(archive.get(), buffer.data(), buffer.size())) > 0)
            bytes.append(buffer.data(), count);
        return bytes.left(most);
    }
    return {};
}

} // namespace

Source::Source(const aiScene& assimpModel, const QString& filePath)
    : model(assimpModel), path(filePath), generator(noteOf(model, AI_METADATA_SOURCE_GENERATOR)) {
    const QString reader = noteOf(model, AI_METADATA_SOURCE_FORMAT);
    for (const auto& [word, known] : readers)
        if (reader.contains(word))
            format = known;
}

bool Source::isGltfOne() const {
    return noteOf(model, AI_METADATA_SOURCE_FORMAT) == "glTF Importer";
}

QByteArray Source::contents(const QString& memberEnding, qint64 most) const {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    return file.peek(4) == "PK\3\4" ? zipMember(path, memberEnding, most) : file.read(std::min(most, file.size()));
}

} // namespace orrery::assimp
