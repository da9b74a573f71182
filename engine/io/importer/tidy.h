#pragma once

#include "engine/core/placement.h"
#include "engine/scene/node.h"

#include <string>
#include <string_view>

/// From the numbers and names of a file to ones that a scene accepts and people can read.
namespace orrery {

/// The shortest decimal that rounds to the float, so that 0.1 is saved as 0.1.
double widen(float number);
/// Trimmed, on one line and valid UTF-8, whatever the file held. `fallback` stands for an empty one.
std::string cleanName(std::string_view text, std::string_view fallback = "");
/// From a linear colour, rounded to what a screen can show.
Vec3 srgbOf(const Vec3& linear);
/// Rounds away the noise of a float matrix.
void setTransform(Node& node, const Transform& transform);
/// Brings the number into the attribute's range first. NaN leaves the default.
void setClamped(Entity& entity, const Attribute<double>& attribute, double number);
/// Sorts the keys, drops or clamps those that a scene cannot hold, and keeps only the ends of a constant track.
void tidy(Track& track);

} // namespace orrery
