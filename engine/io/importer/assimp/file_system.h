#pragma once

#include <QFileInfo>

#include <assimp/DefaultIOSystem.h>

namespace orrery::assimp {

/// Gives Assimp text in the form that its readers know, such as UTF-8, and finds the material libraries of OBJ files
/// as leniently as textures are found.
class FileSystem : public Assimp::DefaultIOSystem {
public:
    explicit FileSystem(const QFileInfo& model) : model_(model) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override;
    /// The names of the material libraries that were wanted and not found.
    QStringList missingLibraries() const;

private:
    QString locateLibrary(std::string_view path);

    QFileInfo model_;
    QStringList missing_;
    QStringList found_;
};

} // namespace orrery::assimp
