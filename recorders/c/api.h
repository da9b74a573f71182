#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct OrreryCapture OrreryCapture;
typedef struct OrreryWorld OrreryWorld;

/// Your own name for a body or a joint of a world: any pointer, which is never followed. Null is none.
typedef const void* OrreryKey;
/// The key for an index or an ID, which may be 0.
static inline OrreryKey orreryKey(uintptr_t number);

typedef struct OrreryVec {
    double x, y, z;
} OrreryVec;

/// A quaternion. All zero is no rotation.
typedef struct OrreryTurn {
    double x, y, z, w;
} OrreryTurn;

typedef struct OrreryPose {
    OrreryVec position;
    OrreryTurn rotation;
} OrreryPose;

/// In sRGB. All zero leaves it to Orrery.
typedef struct OrreryColour {
    uint8_t red, green, blue, opacity;
} OrreryColour;

// ---- Captures

/// Replaces the file. Null if the path is null, or with `errno` set if it cannot be written.
static inline OrreryCapture* orreryOpen(const char* path);
/// Writes nothing, and keeps the last seconds in memory for `orrerySave`.
static inline OrreryCapture* orreryKeepLast(double seconds);
/// Writes what `orreryKeepLast` has kept as a whole capture, and goes on keeping. If it fails, `errno` says why.
static inline bool orrerySave(OrreryCapture* capture, const char* path);
/// Steps and log lines are written at once. This writes what else has come since.
static inline void orreryFlush(OrreryCapture* capture);
/// The `errno` that stopped the recording, such as ENOSPC, or 0. After one, calls do nothing.
static inline int orreryError(OrreryCapture* capture);
/// Ends the file, and frees the capture with its worlds. No other thread may still be using them.
static inline void orreryClose(OrreryCapture* capture);

// ---- Worlds

typedef enum OrreryAxisName { OrreryX, OrreryY, OrreryZ, OrreryAboutX, OrreryAboutY, OrreryAboutZ } OrreryAxisName;
typedef enum OrreryMix { OrreryGeometricMean, OrreryProduct, OrreryLarger, OrrerySmaller, OrreryMean } OrreryMix;

typedef struct OrreryWorldInfo {
    const char* name;
    const char* engine; ///< With its version.
    bool isFlat;        ///< A 2D world, in the XY plane.
    OrreryAxisName up;
    double unit; ///< Metres in one unit of length.
    OrreryVec gravity;
    OrreryMix friction, restitution; ///< How two bodies' values combine.
    bool eitherMaskCollides;         ///< Otherwise each body's mask must have a layer of the other.
    const char* const* layers;       ///< Names, from the lowest bit up.
    size_t layerCount;
    const char* const* missing; ///< What the world has that you cannot describe, such as "2 ropes".
    size_t missingCount;
} OrreryWorldInfo;

/// 3D, in metres, with Y up and the Earth's gravity.
static inline OrreryWorldInfo orreryDefaultWorld(void);
/// A null `info` is the default.
static inline OrreryWorld* orreryAddWorld(OrreryCapture* capture, const OrreryWorldInfo* info);
/// Only gravity, layers and missing may differ from before.
static inline void orreryChangeWorld(OrreryWorld* world, const OrreryWorldInfo* info);
/// Frees it. What it did stays in the capture.
static inline void orreryEndWorld(OrreryWorld* world);

// ---- Shapes
// A shape only points to its data, until the call that is given it. Equal shapes are stored once. Each is centred on
// its origin, and round ones stand along Y.

typedef enum OrreryShapeKind {
    OrreryUnknownShape,
    OrreryBox,
    OrrerySphere,
    OrreryCapsule,
    OrreryCylinder,
    OrreryCone,
    OrreryPlane,
    OrreryHull,
    OrreryMesh,
    OrreryHeightField,
    OrreryChain,
    OrreryCompound
} OrreryShapeKind;

/// How a height field's cells are split: through their least corner or across it, or by turns, starting with either.
typedef enum OrreryDiagonal { OrreryThrough, OrreryAcross, OrreryThroughFirst, OrreryAcrossFirst } OrreryDiagonal;

typedef struct OrreryPart OrreryPart;

/// Made by the functions below.
typedef struct OrreryShape {
    OrreryShapeKind kind;
    double sizes[6];
    const float* numbers;
    size_t numberCount;
    const uint32_t* triangles;
    size_t triangleCount;
    size_t columns;
    OrreryDiagonal diagonal;
    const OrreryPart* parts;
    size_t partCount;
    const char* what;
} OrreryShape;

typedef enum OrreryUse { OrreryCollidesAndIsDrawn, OrreryIsOnlyDrawn, OrreryOnlyCollides } OrreryUse;

struct OrreryPart {
    OrreryShape shape;
    OrreryPose pose;
    OrreryVec scale; ///< Along the part's own axes. All zero is 1.
    OrreryUse use;
    OrreryColour colour;
};

/// Its whole size, and not half of it.
static inline OrreryShape orreryBox(double x, double y, double z);
static inline OrreryShape orrerySphere(double radius);
/// The length is between the centres of its caps.
static inline OrreryShape orreryCapsule(double radius, double length);
static inline OrreryShape orreryCylinder(double radius, double height);
/// Its tip is up.
static inline OrreryShape orreryCone(double radius, double height);
/// All below y = 0 is solid.
static inline OrreryShape orreryPlane(void);
/// Three numbers for each point, here and below.
static inline OrreryShape orreryHull(const float* points, size_t count, double margin);
/// Three indices for each triangle, anticlockwise from outside.
static inline OrreryShape orreryMesh(const float* points, size_t count, const uint32_t* triangles,
                                     size_t triangleCount);
/// Row by row from the least X and Z, with the middle of the grid at the origin.
static inline OrreryShape orreryHeightField(const float* heights, size_t columns, size_t rows, double spacingX,
                                            double spacingZ, OrreryDiagonal diagonal);
/// A line in a 2D world. A loop repeats its first point.
static inline OrreryShape orreryChain(const float* points, size_t count);
static inline OrreryShape orreryCompound(const OrreryPart* parts, size_t count);
/// Anything else, by the corners of its bounds.
static inline OrreryShape orreryUnknownShape(const char* what, OrreryVec least, OrreryVec most);

// ---- Bodies

typedef enum OrreryBodyType { OrreryStatic, OrreryDynamic, OrreryKinematic } OrreryBodyType;

typedef struct OrreryBody {
    const char* name;
    const char* const* group; ///< The folders that it is listed in, outermost first.
    size_t groupCount;
    OrreryShape shape;
    bool keepsShape; ///< In a change, `shape` is then not read, which saves going through a large one.
    OrreryVec scale;
    OrreryBodyType type;
    bool isTrigger, isContinuous, isCharacter;
    uint8_t locks; ///< A bit for each OrreryAxisName along or about which it cannot move.
    double mass;
    OrreryVec centre;  ///< Of mass, in the body's frame.
    double inertia[6]; ///< xx, yy, zz, xy, xz, yz about the centre. All zero takes both from the shape.
    double friction, restitution, rollingFriction;
    double damping, angularDamping; ///< Velocity falls as exp(-damping * time).
    double gravityFactor;
    uint32_t layers, mask; ///< The bits that it is on, and those that it collides with.
    uint32_t family;       ///< Bodies with the same one never collide, unless it is 0.
    const char* material;
    OrreryColour colour;
    const OrreryKey* ignores; ///< Bodies that were added before it, and that it never collides with.
    size_t ignoreCount;
} OrreryBody;

/// Dynamic, or static if the mass is 0. It collides with everything.
static inline OrreryBody orreryDefaultBody(const char* name, OrreryShape shape, double mass);
/// Adds a body, or changes the one with that key. It exists from the step in which it first has a state.
static inline void orrerySetBody(OrreryWorld* world, OrreryKey key, const OrreryBody* body);
/// With its joints. The key is then free for another.
static inline void orreryRemoveBody(OrreryWorld* world, OrreryKey key);

// ---- Joints

/// Hinges, sliders and cones work along Z.
typedef enum OrreryJointKind {
    OrreryFixedJoint,
    OrreryBallJoint,
    OrreryHingeJoint,
    OrrerySliderJoint,
    OrreryConeJoint,
    OrreryDistanceJoint,
    OrreryCustomJoint, ///< The axes that it does not list are locked.
    OrreryOtherJoint   ///< It is only shown.
} OrreryJointKind;

typedef enum OrreryDrive { OrreryNoDrive, OrreryMotor, OrreryServo, OrreryEffort } OrreryDrive;

typedef struct OrreryAxis {
    OrreryAxisName name; ///< A cone's swing is OrreryAboutX, and a distance is OrreryZ.
    double least, most;  ///< Infinite where it has no limit.
    OrreryDrive drive;
    double target;                                       ///< A motor's speed, a servo's coordinate, or the effort.
    double strength;                                     ///< The most that a motor or a servo exerts.
    double gain, drag;                                   ///< A servo's stiffness and damping. 0 for a rigid one.
    double stiffness, rest, damping, friction, armature; ///< Of the joint itself.
} OrreryAxis;

typedef struct OrreryJoint {
    const char* name;
    OrreryKey child, parent; ///< A null parent is the world.
    OrreryJointKind kind;
    bool collides;                ///< Whether its two bodies do.
    OrreryPose inChild, inParent; ///< Its frame in each. Coordinates are those of the first in the second.
    double breakForce;
    const char* missing; ///< What it does that these fields cannot say.
    OrreryAxis axes[6];
    size_t axisCount;
    bool targetIsRead; ///< Its readings have the first axis's target, so a new one is no change to the joint.
} OrreryJoint;

static inline OrreryJoint orreryDefaultJoint(OrreryJointKind kind, OrreryKey child, OrreryKey parent);
/// Gives the joint's axis of that name, which starts free and without a drive.
static inline OrreryAxis* orreryAxis(OrreryJoint* joint, OrreryAxisName name);
/// Adds a joint, or changes the one with that key. Its bodies come first.
static inline void orrerySetJoint(OrreryWorld* world, OrreryKey key, const OrreryJoint* joint);
static inline void orreryRemoveJoint(OrreryWorld* world, OrreryKey key);

// ---- Steps
// Give the states, contacts and readings as they are after a step, and then call `orreryStep`.

typedef struct OrreryState {
    OrreryKey body;
    OrreryPose pose;
    OrreryVec velocity; ///< Of the centre of mass.
    OrreryVec spin;     ///< About the world's axes.
    bool isAsleep;
} OrreryState;

typedef struct OrreryContact {
    OrreryKey a, b;
    OrreryVec point;
    OrreryVec normal; ///< From b to a.
    double gap;       ///< Negative in an overlap.
    double impulse;   ///< Along the normal, in this step.
} OrreryContact;

/// What is not known is NaN.
typedef struct OrreryReading {
    OrreryKey joint;
    double coordinate, speed, effort, target;
    OrreryVec force, torque; ///< On the child, along the world's axes.
} OrreryReading;

/// A body keeps its state until it gets another, and one that has not changed is left out of the file.
static inline void orrerySetStates(OrreryWorld* world, const OrreryState* states, size_t count);
/// All of them in each step, between sleeping bodies too. Those of unknown bodies are left out.
static inline void orreryAddContacts(OrreryWorld* world, const OrreryContact* contacts, size_t count);
static inline OrreryReading orreryDefaultReading(OrreryKey joint);
static inline void orreryAddReadings(OrreryWorld* world, const OrreryReading* readings, size_t count);
/// A length of 0 adds the states to the latest step, which is how bodies get their places before they first move.
static inline void orreryStep(OrreryWorld* world, double seconds);

// ---- Queries, log lines, values and drawings
// Each belongs to the latest step.

typedef struct OrreryHit {
    OrreryKey body;
    OrreryVec point, normal;
    double share; ///< Of the way from start to end.
} OrreryHit;

typedef struct OrreryQuery {
    const char* tag;
    OrreryKey asker;
    const OrreryShape* shape; ///< Null for a ray.
    OrreryVec from, to;       ///< An overlap has the same point twice.
    OrreryTurn rotation;
    uint32_t mask; ///< The layers that it can hit.
    bool listsAllHits, hitsTriggers;
    const OrreryHit* hits;
    size_t hitCount;
} OrreryQuery;

/// One that can hit every layer, and has hit nothing.
static inline OrreryQuery orreryRay(const char* tag, OrreryVec from, OrreryVec to);
static inline void orreryAddQuery(OrreryWorld* world, const OrreryQuery* query);
/// The body may be null. The line is written at once, so that it survives a crash.
static inline void orreryLog(OrreryWorld* world, OrreryKey body, const char* text);
/// A number to plot.
static inline void orreryValue(OrreryWorld* world, const char* name, double value);

typedef struct OrreryDrawing {
    const OrreryVec* points;
    size_t pointCount;
    bool isDots; ///< Otherwise a line for each two points.
    OrreryColour colour;
    double seconds; ///< That it stays, or 0 for one step.
    const char* label;
} OrreryDrawing;

static inline void orreryDraw(OrreryWorld* world, const OrreryDrawing* drawing);
