#pragma once

#include "engine/core/ids.h"
#include "engine/scene/attribute.h"

namespace orrery {

// Each enumeration is in the order of its row's choices.
enum class ShapeType : std::uint8_t {
    None,
    Box,
    Sphere,
    Ellipsoid,
    Capsule,
    Cylinder,
    Cone,
    Pyramid,
    Prism,
    Torus,
    Plane,
    Mesh
};
enum class BodyType : std::uint8_t { None, Static, Dynamic, Kinematic };
enum class ColliderType : std::uint8_t { Auto, Box, Sphere, Capsule, Cylinder, Cone, Hull, Mesh };
enum class LightType : std::uint8_t { Directional, Point, Spot, Ambient };

inline constexpr MaterialId noMaterial{-1};

namespace attr {

extern const Attribute<Vec3> position;
extern const Attribute<Quat> rotation;
extern const Attribute<Vec3> scale;

extern const Attribute<bool> visible;
extern const Attribute<Vec3> color;
extern const Attribute<double> opacity;
extern const Attribute<MaterialId> material;
extern const Attribute<Bytes> texture;

extern const Attribute<ShapeType> shapeType;
extern const Attribute<Vec3> shapeSize;
extern const Attribute<double> shapeRadius;
extern const Attribute<double> shapeHeight;
extern const Attribute<std::int64_t> shapeSides;
extern const Attribute<double> shapeTubeRadius;
extern const Attribute<Points> shapeVertices;
extern const Attribute<Triangles> shapeTriangles;
extern const Attribute<Points> shapeNormals;
extern const Attribute<TexCoords> shapeUvs;

extern const Attribute<BodyType> bodyType;
extern const Attribute<double> bodyMass;
extern const Attribute<Vec3> bodyVelocity;
extern const Attribute<Vec3> bodyAngularVelocity;

extern const Attribute<ColliderType> colliderType;
extern const Attribute<Vec3> colliderSize;
extern const Attribute<Vec3> colliderOffset;
extern const Attribute<Quat> colliderRotation;
extern const Attribute<std::int64_t> colliderLayer;
extern const Attribute<bool> colliderTrigger;

extern const Attribute<double> cameraFov;
extern const Attribute<LightType> lightType;
extern const Attribute<double> lightIntensity;
extern const Attribute<double> lightAngle;

extern const Attribute<double> friction;
extern const Attribute<double> restitution;
extern const Attribute<double> permittivity;

extern const Attribute<double> duration;
extern const Attribute<double> fps;
extern const Attribute<Vec3> gravity;
extern const Attribute<std::string> backend;
extern const Attribute<std::string> physicsBackend;
extern const Attribute<double> physicsHz;
extern const Attribute<std::int64_t> solverIterations;

extern const Attribute<double> spawn;
extern const Attribute<double> despawn;
extern const Attribute<bool> component;
extern const Attribute<bool> locked;
extern const Attribute<std::string> metadata;

} // namespace attr
} // namespace orrery
