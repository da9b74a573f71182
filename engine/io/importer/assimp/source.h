#pragma once

#include <QByteArray>
#include <QString>

#include <assimp/scene.h>

#include <limits>

namespace orrery::assimp {

/// Those that need some treatment of their own.
enum class Format : std::uint8_t {
    Other,
    Amf,
    Blend,
    Bvh,
    Collada,
    Csm,
    Fbx,
    Gltf,
    Obj,
    OpenGex,
    Stl,
    ThreeDs,
    ThreeMf
};

/// A file as Assimp has read it.
struct Source {
    Source(const aiScene& assimpModel, const QString& filePath);

    /// The file's bytes, at most `most`. Of a zip archive, those of its first member whose name has this ending.
    QByteArray contents(const QString& memberEnding, qint64 most = std::numeric_limits<qint64>::max()) const;
    bool isGltfOne() const;
    /// Blender writes linear colours, and has its own ways to put metal and roughness into old formats.
    bool isFromBlender() const { return format == Format::Blend || generator.contains("Blender"); }

    const aiScene& model;
    QString path;
    Format format = Format::Other;
    QString generator; // The program that wrote the file, if it says.
};

} // namespace orrery::assimp
