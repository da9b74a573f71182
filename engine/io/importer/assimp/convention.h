#pragma once

#include "engine/io/importer/assimp/tree.h"

namespace orrery::assimp {

struct Convention {
    double metresPerUnit = 1;
    Mat3 toYUp{1};
};

/// The file's units and axes. Where Assimp has corrected them in the root's transform, that is taken out again.
Convention extractConvention(Tree& tree, const Source& source);

} // namespace orrery::assimp
