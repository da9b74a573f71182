#pragma once

#include "engine/io/importer/gltf/physics/shapes.h"

namespace orrery::gltf {

/// An entry of a file's list of joints.
gltf_physics::JointTerms jointTermsFrom(const Fields& entry, Dialect dialect);
/// An entry of the `constraints` that `OMI_physics_joint` had at first.
void addConstraint(const Fields& entry, gltf_physics::JointTerms& terms);

} // namespace orrery::gltf
