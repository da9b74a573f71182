#include "engine/io/importer/assimp/own_readers.h"

#include "engine/io/import_formats.h"
#include "engine/io/importer/assimp/polygon_scene.h"
#include "engine/io/importer/polygons/readers.h"

#include <assimp/BaseImporter.h>

#include <memory>
#include <stdexcept>

namespace orrery::assimp {
namespace {

using Reader = Result<polygons::Model> (*)(ModelDraft&);

/// Null where Assimp keeps its own.
Reader replacementFor(FormatReader reader) {
    switch (reader) {
    case FormatReader::Obj: return polygons::readObj;
    case FormatReader::Off: return polygons::readOff;
    case FormatReader::Ply: return polygons::readPly;
    case FormatReader::Stl: return polygons::readStl;
    case FormatReader::Gltf:
    case FormatReader::Robot:
    case FormatReader::Capture:
    case FormatReader::Assimp: break;
    }
    return nullptr;
}

class Replacement : public Assimp::BaseImporter {
public:
    Replacement(std::unique_ptr<BaseImporter> replaced, Reader reader, ModelDraft& draft)
        : replaced_(std::move(replaced)), reader_(reader), draft_(draft) {}

    bool CanRead(const std::string& file, Assimp::IOSystem* files, bool checksSignature) const override {
        return replaced_->CanRead(file, files, checksSignature);
    }
    const aiImporterDesc* GetInfo() const override { return replaced_->GetInfo(); }

private:
    void InternReadFile(const std::string& /*file*/, aiScene* scene, Assimp::IOSystem* /*files*/) override {
        const auto model = reader_(draft_);
        if (!model)
            throw std::runtime_error(model.error().message);
        fillScene(*scene, *model);
    }

    std::unique_ptr<BaseImporter> replaced_;
    Reader reader_;
    ModelDraft& draft_;
};

} // namespace

void useOwnReaders(Assimp::Importer& importer, ModelDraft& draft) {
    for (const ImportFormat& format : importFormats()) {
        const Reader reader = replacementFor(format.reader);
        if (!reader)
            continue;
        std::unique_ptr<Assimp::BaseImporter> replaced(importer.GetImporter(qPrintable(format.suffixes.front())));
        importer.UnregisterLoader(replaced.get());
        importer.RegisterLoader(new Replacement(std::move(replaced), reader, draft)); // The importer owns it.
    }
}

} // namespace orrery::assimp
