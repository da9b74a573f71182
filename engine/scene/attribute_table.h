#pragma once

#include "engine/scene/track.h"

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
enum class BodyType : std::uint8_t { None, Static, Dynamic, Kinematic, Character };
/// Each bit is an axis.
enum class Axes : std::uint8_t { None, X, Y, XY, Z, XZ, YZ, XYZ };
enum class JointType : std::uint8_t { Fixed, Point, Hinge, Slider, Spring };
enum class QueryKind : std::uint8_t {
    Raycast,
    RaycastAll,
    Linecast,
    LinecastAll,
    SphereCast,
    CapsuleCast,
    BoxCast,
    SphereTestAll,
    OverlapBox,
    CheckSphere,
    CheckBox
};
enum class ProbeWorld : std::uint8_t { All, Own, Own2D };
enum class ColliderType : std::uint8_t { Auto, Box, Sphere, Capsule, Cylinder, Cone, Hull, Mesh, Hulls };
enum class LightType : std::uint8_t { Directional, Point, Spot, Ambient };
enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };
enum class TextureWrap : std::uint8_t { Repeat, Clamp, Mirror };
enum class ToneMapping : std::uint8_t { Neutral, Filmic, None };
enum class UpAxis : std::uint8_t { Auto, X, Y, Z };

inline constexpr MaterialId noMaterial{-1};

constexpr bool includes(Axes axes, int axis) {
    return (static_cast<unsigned>(axes) >> axis & 1U) != 0;
}

namespace attr {

extern const Attribute<Vec3> position;
extern const Attribute<Quat> rotation;
extern const Attribute<Vec3> scale;

extern const Attribute<bool> visible;
extern const Attribute<Vec3> color;
extern const Attribute<double> opacity;
extern const Attribute<MaterialId> material;
extern const Attribute<bool> bone;

extern const Attribute<double> metallic;
extern const Attribute<double> roughness;
extern const Attribute<Vec3> emissive;
extern const Attribute<double> emissiveStrength;
extern const Attribute<AlphaMode> alphaMode;
extern const Attribute<double> alphaCutoff;
extern const Attribute<bool> singleSided;
extern const Attribute<bool> unlit;

extern const Attribute<Bytes> texture;
extern const Attribute<Bytes> metallicRoughnessTexture;
extern const Attribute<Bytes> normalTexture;
extern const Attribute<double> normalScale;
extern const Attribute<Bytes> emissiveTexture;
extern const Attribute<Bytes> occlusionTexture;
extern const Attribute<double> occlusionStrength;
extern const Attribute<bool> occlusionOnSecondUvs;
extern const Attribute<TextureWrap> textureWrapU;
extern const Attribute<TextureWrap> textureWrapV;
extern const Attribute<bool> pixelated;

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
extern const Attribute<TexCoords> shapeSecondUvs;
extern const Attribute<Quads> shapeColors;
extern const Attribute<Integers> shapeLines;

extern const Attribute<Integers> skinBones;
extern const Attribute<Quads> skinBinds;
extern const Attribute<Quads> skinIndices;
extern const Attribute<Quads> skinWeights;

extern const Attribute<Points> morphOffsets;
extern const Attribute<Points> morphNormalOffsets;
extern const Attribute<double> morphWeight;

extern const Attribute<bool> clipPlays;
extern const Attribute<bool> clipLoops;
extern const Attribute<double> clipOffset;
extern const Attribute<double> clipSpeed;

extern const Attribute<BodyType> bodyType;
extern const Attribute<std::int64_t> bodyDimensions;
extern const Attribute<double> bodyMass;
extern const Attribute<double> bodyDensity;
extern const Attribute<Vec3> bodyMassOffset;
extern const Attribute<Vec3> bodyVelocity;
extern const Attribute<Vec3> bodyAngularVelocity;
extern const Attribute<double> bodyDamping;
extern const Attribute<double> bodyAngularDamping;
extern const Attribute<Axes> bodyLockPosition;
extern const Attribute<Axes> bodyLockRotation;
extern const Attribute<bool> bodyCcd;
extern const Attribute<bool> bodyAsleep;
extern const Attribute<double> characterStepHeight;
extern const Attribute<double> characterMaxSlope;

extern const Attribute<ColliderType> colliderType;
extern const Attribute<std::int64_t> colliderHulls;
extern const Attribute<Vec3> colliderSize;
extern const Attribute<Vec3> colliderOffset;
extern const Attribute<Quat> colliderRotation;
extern const Attribute<std::int64_t> colliderLayer;
extern const Attribute<bool> colliderTrigger;
extern const Attribute<Vec3> triggerWind;
extern const Attribute<bool> triggerOwnGravity;
extern const Attribute<Vec3> triggerGravity;

extern const Attribute<double> terrainVoxelSize;
extern const Attribute<Integers> terrainFill;
extern const Attribute<Vec3> terrainHills;
extern const Attribute<double> terrainHillWidth;
extern const Attribute<std::int64_t> terrainSeed;
extern const Attribute<Integers> terrainStrokes;

extern const Attribute<JointType> jointType;
extern const Attribute<NodeId> jointA;
extern const Attribute<NodeId> jointB;
extern const Attribute<bool> jointLimited;
extern const Attribute<double> jointMinAngle;
extern const Attribute<double> jointMaxAngle;
extern const Attribute<double> jointMinTravel;
extern const Attribute<double> jointMaxTravel;
extern const Attribute<bool> jointMotor;
extern const Attribute<double> jointMotorSpin;
extern const Attribute<double> jointMotorTorque;
extern const Attribute<double> jointMotorSpeed;
extern const Attribute<double> jointMotorForce;
extern const Attribute<double> jointStiffness;
extern const Attribute<double> jointDamping;
extern const Attribute<double> jointBreakForce;
extern const Attribute<bool> jointCollides;

extern const Attribute<QueryKind> probeKind;
extern const Attribute<Vec3> probeDirection;
extern const Attribute<bool> probeTurns;
extern const Attribute<double> probeReach;
extern const Attribute<double> probeRadius;
extern const Attribute<double> probeHalfHeight;
extern const Attribute<Vec3> probeHalfExtents;
extern const Attribute<std::int64_t> probeMask;
extern const Attribute<ProbeWorld> probeWorld;

extern const Attribute<double> pushTime;
extern const Attribute<Vec3> pushImpulse;

extern const Attribute<std::string> scriptSource;
extern const Attribute<std::string> scriptFile;
extern const Attribute<std::string> scriptParameters;

extern const Attribute<Numbers> phaseScreenHeights;
extern const Attribute<std::int64_t> phaseScreenColumns;
extern const Attribute<double> phaseScreenScale;
extern const Attribute<Vec3> gridSize;
extern const Attribute<std::int64_t> gridColumns;
extern const Attribute<std::int64_t> gridRows;

extern const Attribute<double> cameraFov;
extern const Attribute<bool> cameraOrthographic;
extern const Attribute<double> cameraHeight;
extern const Attribute<LightType> lightType;
extern const Attribute<double> lightIntensity;
extern const Attribute<double> lightAngle;
extern const Attribute<double> lightSoftness;
extern const Attribute<double> lightRange;
extern const Attribute<bool> lightShadows;

extern const Attribute<double> friction;
extern const Attribute<double> restitution;
extern const Attribute<double> permittivity;
extern const Attribute<double> conductivity;
extern const Attribute<double> permeability;
extern const Attribute<double> thickness;

extern const Attribute<double> duration;
extern const Attribute<double> fps;
extern const Attribute<Vec3> gravity;
extern const Attribute<Vec3> gravity2d;
extern const Attribute<std::string> backend;
extern const Attribute<std::string> physicsBackend;
extern const Attribute<double> physicsHz;
extern const Attribute<std::int64_t> solverIterations;
extern const Attribute<std::string> layerNames;
extern const Attribute<Integers> ignoredLayerPairs;
extern const Attribute<double> exposure;
extern const Attribute<ToneMapping> toneMapping;
extern const Attribute<double> environmentLight;

extern const Attribute<std::string> sourceFile;
extern const Attribute<double> sourceUnit;
extern const Attribute<UpAxis> sourceUp;
extern const Attribute<std::string> sourceKey;
extern const Attribute<Integers> sourceDigests;

extern const Attribute<double> spawn;
extern const Attribute<double> despawn;
extern const Attribute<Integers> onlyPath;
extern const Attribute<bool> component;
extern const Attribute<bool> locked;
extern const Attribute<std::string> metadata;

} // namespace attr
} // namespace orrery
