#pragma once

#include "engine/io/files/file_access.h"
#include "engine/io/model_source.h"
#include "engine/playback/playback.h"

namespace orrery {

/// The first occurrence that names a ghost, or else the first top of a capture, or else `noIndex`.
std::size_t ghostHolderOf(const Playback& playback);
/// The capture that a node names as its ghost, with the unit and the axis that the node's own was read with.
ModelSource ghostSourceOf(const Node& holder);

/// On the holder, or on a new node for the whole scene. A fork keeps its start.
Result<Scene> setGhost(const Playback& playback, const QString& file);
Result<Scene> removeGhost(const Playback& playback);

/// A capture that is played apart from any scene, so that nothing can meet it. Both are slow.
Result<std::shared_ptr<const Playback>> playGhost(const std::shared_ptr<const Footage>& footage);
/// The caller has admitted the file.
Result<std::shared_ptr<const Playback>> readGhost(const ModelSource& source, const Progress& progress,
                                                  Warnings& warnings);

} // namespace orrery
