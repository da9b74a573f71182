#pragma once

#include "engine/io/importer/assimp/source.h"
#include "engine/io/importer/model_draft.h"

namespace orrery::assimp {

/// Which of a mesh's texture coordinates a material uses. All maps follow its base colour's, but for occlusion.
struct UvLayout {
    unsigned channel = 0;
    unsigned occlusionChannel = 0;
    aiUVTransform transform;
};

UvLayout uvLayoutOf(const aiMaterial& material);
/// Whether Assimp has made it up for meshes that have none.
bool isStandIn(const aiMaterial& material);
Material convertMaterial(const aiMaterial& material, const Source& source, ModelDraft& draft);

} // namespace orrery::assimp
