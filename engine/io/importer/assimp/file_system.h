#pragma once

#include "engine/io/importer/model_draft.h"

#include <assimp/DefaultIOSystem.h>

namespace orrery::assimp {

/// Gives Assimp text in the form that its readers know, such as UTF-8, and no file that the model may not read.
class FileSystem : public Assimp::DefaultIOSystem {
public:
    explicit FileSystem(ModelDraft& draft) : draft_(draft) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override;
    /// Of the last file that was kept from Assimp.
    const Status& refusal() const { return refusal_; }

private:
    ModelDraft& draft_;
    Status refusal_;
};

} // namespace orrery::assimp
