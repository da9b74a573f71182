#pragma once

#include "engine/io/importer/assimp/tree.h"

namespace orrery::assimp {

struct Frame {
    double metresPerUnit = 1;
    Mat3 toYUp{1};
};

/// The file's units and axes. Where Assimp has corrected them in the root's transform, that is taken out again.
Frame extractFrame(Tree& tree, const Source& source);

} // namespace orrery::assimp
