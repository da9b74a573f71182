#pragma once

#include "engine/scene/scene_builder.h"

namespace orrery {

/// The step of `freeze` that makes clips and tracks agree. An edit of a played track goes into its clip, a clip that
/// was turned on turns off its rivals, and the targets of changed clips get their tracks anew. `touched` are the nodes
/// that were erased, or drafted and normalised. Returns the IDs of all clips, in order.
Result<SharedArray<NodeId>> playClips(SceneBuilder& draft, const Scene& base, std::span<const NodeId> touched);

} // namespace orrery
