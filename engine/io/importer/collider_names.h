#pragma once

#include "engine/io/importer/model_draft.h"

namespace orrery {

/// Makes static bodies of the meshes that are named as Godot's and Unreal's artists name colliders: `Wall-col`,
/// `UCX_Wall_01`. A model that has bodies already is left alone.
void honourColliderNames(ModelDraft& draft);

} // namespace orrery
