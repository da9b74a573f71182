#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/robots/packages.h"
#include "engine/io/importer/robots/robot.h"
#include "engine/io/importer/robots/xml.h"

namespace orrery::robots {

/// The meshes and images that a robot names. Each file is read once.
class Resources {
public:
    Resources(ModelDraft& draft, ModelReader readMeshes) : draft_(draft), readMeshes_(std::move(readMeshes)) {}

    /// In metres and along the file's own axes. Empty, with a warning, if it cannot be had.
    std::span<const MeshPiece> mesh(const std::string& reference, const Element& user);
    /// Gives the material a placeholder, with a warning, if it cannot be had.
    void setTexture(Material& material, const std::string& reference);
    /// Refuses the shape that passes the limit.
    void countShapes(std::size_t count, const Element& user);

private:
    Result<QString> locate(const std::string& reference, Companions::Kind kind);
    Result<std::vector<MeshPiece>> readMesh(const QString& path);

    ModelDraft& draft_;
    ModelReader readMeshes_;
    std::map<QString, std::optional<Package>> packages_;
    std::map<std::string, std::span<const MeshPiece>> byReference_;
    std::map<QString, Result<std::vector<MeshPiece>>> byPath_;
    std::map<std::string, Result<Bytes>> images_;
    std::size_t shapes_ = 0;
};

/// Makes a shape the small box that stands for a missing mesh.
void makePlaceholder(LinkShape& shape);
/// In sRGB, with alpha last.
Material plainMaterial(std::string_view name, const Vec4& color);

} // namespace orrery::robots
