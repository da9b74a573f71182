#pragma once

#include "engine/io/gltf_physics/joint_terms.h"
#include "engine/scene/node.h"

namespace orrery::gltf_physics {

struct FittedJoint {
    Node node{"Joint", NodeType::Joint}; // Without its bodies and its place.
    Vec3 shift{0};                       // Of the file's first frame, to where its locked slides hold the other.
    Quat turn = noRotation;              // Of both frames after that, which brings the main axis onto Z.
    std::vector<std::string_view> losses;
};

/// The simplest kind of joint that does what the terms say. `masses` are what moves with each axis.
FittedJoint fitJoint(const JointTerms& terms, const Coordinates& masses);

} // namespace orrery::gltf_physics
