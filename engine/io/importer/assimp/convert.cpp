#include "engine/io/importer/assimp/convert.h"

#include "engine/io/importer/assimp/convention.h"
#include "engine/io/importer/assimp/conversions.h"
#include "engine/io/importer/assimp/dialects/dialects.h"
#include "engine/io/importer/assimp/file_system.h"
#include "engine/io/importer/assimp/losses.h"
#include "engine/io/importer/assimp/nodes.h"
#include "engine/io/importer/assimp/own_readers.h"

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <algorithm>

namespace orrery {
namespace {

using namespace assimp;

class Reporter : public Assimp::ProgressHandler {
public:
    explicit Reporter(ModelDraft& draft) : draft_(draft) {}

    bool Update(float fraction) override {
        reached_ = std::clamp(double(fraction), reached_, 1.0);
        draft_.report(0.6 * reached_, "Reading the file");
        return true;
    }

private:
    ModelDraft& draft_;
    double reached_ = 0;
};

Status failure(const Assimp::Importer& importer, const QFileInfo& file) {
    const std::string cause = cleanName(importer.GetErrorString());
    if (!importer.IsExtensionSupported(file.suffix().toStdString()))
        return fail("it is neither an .orrery scene nor a model in a known format");
    if (cause.starts_with("No suitable reader"))
        return fail("it does not hold what its extension says; the file may be damaged");
    if (cause == "std::bad_alloc")
        return fail("it needs more memory than an import may use");
    return fail("{}", cause.empty() ? "its reader gave up without saying why; the file may be damaged" : cause);
}

void convert(ModelDraft& draft, const Source& source) {
    Tree tree = readTree(source);
    const Convention frame = extractConvention(tree, source);
    draft.setFrame(frame.metresPerUnit, frame.toYUp);
    if (source.format == Format::Collada)
        correctCollada(tree, source);
    if (source.format == Format::ThreeDs)
        correct3ds(tree, source);
    if (source.isGltfOne())
        correctGltfOne(tree, source);
    dissolveHelpers(tree);
    if (source.format == Format::Fbx)
        correctFbx(tree, transpose(frame.toYUp)[1]);
    settleFrames(tree);
    addClips(draft, tree, addNodes(draft, tree, source, frame.metresPerUnit));
}

} // namespace

Status readWithAssimp(ModelDraft& draft) {
    const QString path = draft.file().filePath();
    Assimp::Importer importer;
    useOwnReaders(importer, draft);
    auto* files = new FileSystem(draft); // The importer owns both.
    importer.SetIOHandler(files);
    importer.SetProgressHandler(new Reporter(draft));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Without its pivots as nodes, Assimp misplaces the keys of an FBX node that has any.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);

    // Assimp's own steps for welding, normals and sorting damage colours and morph targets.
    const aiScene* model =
        importer.ReadFile(QFile::encodeName(path).toStdString(), aiProcess_Triangulate | aiProcess_GenUVCoords);
    if (!model)
        return files->refusal() ? Status(failure(importer, draft.file())) : files->refusal();
    if (!model->mRootNode)
        return fail("it holds nothing to import");
    const Source source(*model, path);
    ORRERY_TRY(checkLosses(draft, source));
    convert(draft, source);
    return {};
}

} // namespace orrery
