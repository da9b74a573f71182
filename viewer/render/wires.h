#pragma once

#include "engine/scene/node_shape.h"

namespace orrery {

inline bool isRound(const Shape& shape) {
    return shape.type >= ShapeType::Sphere && shape.type <= ShapeType::Cone;
}

/// The edges that show a shape's form, as pairs of its mesh's vertices: creases and borders, and for a round
/// primitive its rims and two profiles.
std::vector<glm::uvec2> wiresOf(const Shape& shape);

} // namespace orrery
