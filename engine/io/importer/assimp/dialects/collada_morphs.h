#pragma once

#include "engine/io/importer/assimp/tree.h"

/// Assimp refuses any Collada file that has a morph controller, so it gets the targets as plain meshes instead.
namespace orrery::assimp {

/// Rewrites the text that Assimp is to read.
void detachMorphs(QByteArray& xml);
/// From the file's own text. Adds the targets to Assimp's meshes, and their keys to the tree as a take.
void attachMorphs(Tree& tree, const Source& source, const QByteArray& xml);

} // namespace orrery::assimp
