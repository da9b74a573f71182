#pragma once

#include "engine/geometry/shape.h"
#include "engine/scene/attribute.h"

namespace orrery {

/// What a shape adds to the collider of its body.
enum class ShapeCollision : std::uint8_t { Auto, Hull, None };

} // namespace orrery

namespace orrery::attr {

extern const Attribute<ShapeType> shapeType;
extern const Attribute<Vec3> shapeSize;
extern const Attribute<double> shapeRadius;
extern const Attribute<double> shapeHeight;
extern const Attribute<std::int64_t> shapeSides;
extern const Attribute<double> shapeTubeRadius;
extern const Attribute<ShapeCollision> shapeCollision;
extern const Attribute<Points> shapeVertices;
extern const Attribute<Triangles> shapeTriangles;
extern const Attribute<Points> shapeNormals;
extern const Attribute<Quads> shapeTangents;
extern const Attribute<TexCoords> shapeUvs;
extern const Attribute<TexCoords> shapeSecondUvs;
extern const Attribute<Quads> shapeColors;
extern const Attribute<Integers> shapeLines;

} // namespace orrery::attr
