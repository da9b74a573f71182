#pragma once

#include "engine/io/files/file_access.h"

#include <QFileInfo>

#include <optional>

namespace orrery {

/// The files that a model names. It may read at and below its own folder, images in the folder `textures` beside that,
/// and what the user has allowed.
class Companions {
public:
    enum class Kind : std::uint8_t { Data, Image };

    struct Found {
        QString path;
        /// Why the file that the model meant was passed over for this one.
        std::optional<Error> refusal;
    };

    Companions(const QFileInfo& model, FileAccess& access);

    /// A regular file. The reference may be percent-encoded, have backslashes or another letter case, or be a path on
    /// another machine; the file may also lie beside the model or in a folder of textures.
    Result<Found> find(std::string_view reference, Kind kind);
    Status admit(const QString& path, Kind kind);
    /// Lets it read at and below this folder too.
    void adopt(const QString& folder) { adopted_.allow(folder); }
    /// Those of a model within this one: they are looked for from its folder, but admitted as this one's are.
    Companions seenFrom(const QFileInfo& nested) const;

private:
    QString stem_;
    QStringList homes_; // A model that is a symbolic link has two.
    QStringList starts_; // Of searches.
    FileAccess adopted_;
    FileAccess& access_;
};

} // namespace orrery
