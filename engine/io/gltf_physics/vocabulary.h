#pragma once

#include "engine/scene/attribute.h"

#include <array>

/// What the reader and the writer of physics in glTF agree on.
namespace orrery::gltf_physics {

inline constexpr auto rigidBodies = "KHR_physics_rigid_bodies";
inline constexpr auto implicitShapes = "KHR_implicit_shapes";

/// In the order of `Combine`. glTF has no word for our own way.
inline constexpr std::array<std::string_view, 5> combineNames{"", "multiply", "maximum", "minimum", "average"};

/// The member of a node's or a scene's `extras` that holds attributes which the extension cannot state.
inline constexpr auto extrasKey = "orrery_physics";
/// Among those: the node was made up to hold a collider or a joint's frame.
inline constexpr auto helperKey = "helper";
/// Among those: the node of the joint that this frame belongs to.
inline constexpr auto frameOfKey = "frame_of";
/// Among the scene's: the playing clips that move something physical, with their own keys.
inline constexpr auto clipsKey = "clips";

/// Whether the attribute may be among those extras. None that names a file may.
bool canBeExtra(const AttributeInfo& attribute);

/// To that many significant digits, so that converting units leaves no noise.
double tidied(double number, int digits);
/// What is only noise beside the largest component becomes zero.
Vec3 tidied(const Vec3& vector, int digits);

inline constexpr int floatDigits = 7;
inline constexpr int doubleDigits = 13;

} // namespace orrery::gltf_physics
