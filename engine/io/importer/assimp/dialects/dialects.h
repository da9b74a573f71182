#pragma once

#include "engine/io/importer/assimp/tree.h"

/// Each of these supplies what Assimp's reader of one format leaves out or gets wrong.
namespace orrery::assimp {

/// Before helpers are dissolved.
void correctCollada(Tree& tree, const Source& source);
void correct3ds(Tree& tree, const Source& source);
void correctGltfOne(Tree& tree, const Source& source);

/// After helpers are dissolved.
void correctFbx(Tree& tree, const Vec3& up);

} // namespace orrery::assimp
