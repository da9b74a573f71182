#pragma once

#include "engine/io/importer/model_draft.h"
#include "engine/io/importer/polygons/model.h"

namespace orrery::polygons {

/// The materials in the libraries that an OBJ file names.
class MaterialLibraries {
public:
    explicit MaterialLibraries(ModelDraft& draft) : draft_(draft) {}

    /// From what follows `mtllib`. A library that is not found gets a warning, and a damaged one throws Malformed.
    void add(std::string_view names);
    /// One that no library has is grey.
    Look lookNamed(const std::string& name) const;
    /// If they hold just one.
    std::optional<Look> onlyLook() const;

private:
    void addOne(const QString& name);

    ModelDraft& draft_;
    std::set<QString> paths_;
    std::map<std::string, Look> looks_;
    bool isComplete_ = true;
};

} // namespace orrery::polygons
