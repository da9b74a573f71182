#pragma once

#include <QStringList>

#include <span>

namespace orrery {

/// Which code reads a format. All but the first three are started by Assimp, which knows a file by its contents too.
enum class FormatReader : std::uint8_t { Gltf, Robot, Capture, Assimp, Obj, Off, Ply, Stl };

struct ImportFormat {
    QString name; // Empty if it has no file filter of its own.
    QStringList suffixes;
    FormatReader reader = FormatReader::Assimp;
    QStringList mediaTypes;   // Those that the desktop entry in packaging/desktop offers to open.
    QStringList textSuffixes; // Of the files that are decoded as text before Assimp sees them.
    bool lacksUnits = false;  // It has no way to say how large a model is.
};

std::span<const ImportFormat> importFormats();
/// By the file's suffix, in any letter case. Null for an unknown one.
const ImportFormat* importFormatOf(const QString& file);

} // namespace orrery
