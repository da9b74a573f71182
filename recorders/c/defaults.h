#pragma once

#include "recorders/c/api.h"

#include <math.h>
#include <string.h>

// ---- Filling the structs

static inline OrreryKey orreryKey(uintptr_t number) {
    return (OrreryKey)~number;
}

static inline OrreryWorldInfo orreryDefaultWorld(void) {
    OrreryWorldInfo info;
    memset(&info, 0, sizeof info);
    info.up = OrreryY;
    info.unit = 1;
    info.gravity.y = -9.81;
    info.restitution = OrreryLarger;
    return info;
}

static inline OrreryShape orrShape(OrreryShapeKind kind, double first, double second, double third) {
    OrreryShape shape;
    memset(&shape, 0, sizeof shape);
    shape.kind = kind;
    shape.sizes[0] = first;
    shape.sizes[1] = second;
    shape.sizes[2] = third;
    return shape;
}

static inline OrreryShape orrWithNumbers(OrreryShape shape, const float* numbers, size_t count) {
    shape.numbers = numbers;
    shape.numberCount = count;
    return shape;
}

static inline OrreryShape orreryBox(double x, double y, double z) {
    return orrShape(OrreryBox, x, y, z);
}

static inline OrreryShape orrerySphere(double radius) {
    return orrShape(OrrerySphere, radius, 0, 0);
}

static inline OrreryShape orreryCapsule(double radius, double length) {
    return orrShape(OrreryCapsule, radius, length, 0);
}

static inline OrreryShape orreryCylinder(double radius, double height) {
    return orrShape(OrreryCylinder, radius, height, 0);
}

static inline OrreryShape orreryCone(double radius, double height) {
    return orrShape(OrreryCone, radius, height, 0);
}

static inline OrreryShape orreryPlane(void) {
    return orrShape(OrreryPlane, 0, 0, 0);
}

static inline OrreryShape orreryHull(const float* points, size_t count, double margin) {
    return orrWithNumbers(orrShape(OrreryHull, margin, 0, 0), points, 3 * count);
}

static inline OrreryShape orreryMesh(const float* points, size_t count, const uint32_t* triangles,
                                     size_t triangleCount) {
    OrreryShape shape = orrWithNumbers(orrShape(OrreryMesh, 0, 0, 0), points, 3 * count);
    shape.triangles = triangles;
    shape.triangleCount = triangleCount;
    return shape;
}

static inline OrreryShape orreryHeightField(const float* heights, size_t columns, size_t rows, double spacingX,
                                            double spacingZ, OrreryDiagonal diagonal) {
    OrreryShape shape = orrWithNumbers(orrShape(OrreryHeightField, spacingX, spacingZ, 0), heights, columns * rows);
    shape.columns = columns;
    shape.diagonal = diagonal;
    return shape;
}

static inline OrreryShape orreryChain(const float* points, size_t count) {
    return orrWithNumbers(orrShape(OrreryChain, 0, 0, 0), points, 3 * count);
}

static inline OrreryShape orreryCompound(const OrreryPart* parts, size_t count) {
    OrreryShape shape = orrShape(OrreryCompound, 0, 0, 0);
    shape.parts = parts;
    shape.partCount = count;
    return shape;
}

static inline OrreryShape orreryUnknownShape(const char* what, OrreryVec least, OrreryVec most) {
    OrreryShape shape = orrShape(OrreryUnknownShape, least.x, least.y, least.z);
    shape.sizes[3] = most.x;
    shape.sizes[4] = most.y;
    shape.sizes[5] = most.z;
    shape.what = what;
    return shape;
}

static inline OrreryBody orreryDefaultBody(const char* name, OrreryShape shape, double mass) {
    OrreryBody body;
    memset(&body, 0, sizeof body);
    body.name = name;
    body.shape = shape;
    body.scale.x = body.scale.y = body.scale.z = 1;
    body.type = mass > 0 ? OrreryDynamic : OrreryStatic;
    body.mass = mass;
    body.friction = 0.5;
    body.gravityFactor = 1;
    body.layers = 1;
    body.mask = UINT32_MAX;
    return body;
}

static inline OrreryJoint orreryDefaultJoint(OrreryJointKind kind, OrreryKey child, OrreryKey parent) {
    OrreryJoint joint;
    memset(&joint, 0, sizeof joint);
    joint.kind = kind;
    joint.child = child;
    joint.parent = parent;
    joint.breakForce = HUGE_VAL;
    return joint;
}

static inline OrreryAxis* orreryAxis(OrreryJoint* joint, OrreryAxisName name) {
    size_t index = 0;
    while (index < 5 && index < joint->axisCount && joint->axes[index].name != name)
        ++index;
    OrreryAxis* axis = &joint->axes[index];
    if (index == joint->axisCount) {
        ++joint->axisCount;
        memset(axis, 0, sizeof *axis);
        axis->name = name;
        axis->least = -HUGE_VAL;
        axis->most = axis->strength = HUGE_VAL;
    }
    return axis;
}

static inline OrreryReading orreryDefaultReading(OrreryKey joint) {
    const double unknown = (double)NAN;
    const OrreryReading reading = {
        joint, unknown, unknown, unknown, unknown, {unknown, unknown, unknown}, {unknown, unknown, unknown}};
    return reading;
}

static inline OrreryQuery orreryRay(const char* tag, OrreryVec from, OrreryVec to) {
    OrreryQuery query;
    memset(&query, 0, sizeof query);
    query.tag = tag;
    query.from = from;
    query.to = to;
    query.mask = UINT32_MAX;
    return query;
}
