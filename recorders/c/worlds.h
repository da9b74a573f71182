#pragma once

#include "recorders/c/shapes.h"

// ---- Worlds, and their bodies and joints

typedef struct OrrBody {
    OrrStateRow state; ///< The latest. Its `body` is 0 before the first.
    uint32_t id;
    bool hasMoved;
    uint64_t digest;
    OrrShape* shape;
    size_t jointCount;
} OrrBody;

typedef struct OrrJoint {
    uint32_t id;
    uint64_t digest;
    OrrBody *child, *parent;
} OrrJoint;

static inline OrrBody* orrBodyOf(const OrreryWorld* world, OrreryKey key) {
    return (OrrBody*)orrFind(&world->bodies, (uintptr_t)key);
}

static inline uint32_t orrIdOf(const OrreryWorld* world, OrreryKey key) {
    const OrrBody* body = orrBodyOf(world, key);
    return body ? body->id : 0;
}

static inline void orrPutLog(OrreryWorld* world, uint32_t body, const char* text) {
    const size_t start = orrBegin(world, OrrLogTopic);
    orrPut32(&world->capture->pending, body);
    orrPutText(&world->capture->pending, text);
    orrEnd(world->capture, start);
}

typedef enum OrrMistake { OrrNullKey, OrrStrayState, OrrStrayJoint, OrrWrongLength } OrrMistake;

/// Says in the capture's log, once, why something is not in it.
static inline void orrLogMistake(OrreryWorld* world, OrrMistake mistake) {
    const char* const texts[] = {"Not recorded: a body or a joint whose key is null. For a number, use orreryKey",
                                 "Not recorded: the state of a body that orrerySetBody has not added",
                                 "Not recorded: a joint whose bodies orrerySetBody has not added",
                                 "Not recorded: the length of a step, which is negative or not a number"};
    if (!(world->mistakes >> mistake & 1))
        orrPutLog(world, 0, texts[mistake]);
    world->mistakes |= 1U << mistake;
}

static inline void orrDescribeWorld(OrreryWorld* world, const OrreryWorldInfo* given) {
    const OrreryWorldInfo info = given ? *given : orreryDefaultWorld();
    OrrBytes* bytes = &world->capture->pending;
    const size_t start = orrBegin(world, OrrWorldTopic);
    orrPutText(bytes, info.name);
    orrPutText(bytes, info.engine);
    orrPut8(bytes, info.isFlat ? 2 : 3);
    orrPut8(bytes, info.up);
    orrPutDouble(bytes, info.unit > 0 ? info.unit : 1);
    orrPutVec(bytes, info.gravity);
    orrPut8(bytes, info.friction);
    orrPut8(bytes, info.restitution);
    orrPut8(bytes, info.eitherMaskCollides);
    orrPutTexts(bytes, info.layers, info.layerCount);
    orrPutTexts(bytes, info.missing, info.missingCount);
    orrEndIfChanged(world->capture, start, &world->digest, orrMessageDigest(world->capture, start));
}

static inline OrreryWorld* orreryAddWorld(OrreryCapture* capture, const OrreryWorldInfo* info) {
    if (!orrEnter(capture))
        return NULL;
    OrreryWorld* world = (OrreryWorld*)orrEntry(capture, &capture->worlds, ++capture->lastWorld, sizeof(OrreryWorld));
    if (world) {
        world->capture = capture;
        world->id = capture->lastWorld;
        orrDescribeWorld(world, info);
    }
    orrLeave(capture);
    return world;
}

static inline void orreryChangeWorld(OrreryWorld* world, const OrreryWorldInfo* info) {
    if (orrEnterWorld(world)) {
        orrDescribeWorld(world, info);
        orrLeave(world->capture);
    }
}

static inline void orreryEndWorld(OrreryWorld* world) {
    if (!orrEnterWorld(world))
        return;
    OrreryCapture* capture = world->capture;
    for (size_t index = 0; index < world->bodies.capacity; ++index)
        if (world->bodies.cells[index].value)
            --((OrrBody*)world->bodies.cells[index].value)->shape->users;
    orrForget(capture, OrrWorldTopic, world->id);
    orrSend(capture);
    orrReleaseWorld(world);
    orrErase(&capture->worlds, world->id);
    orrLeave(capture);
}

static inline void orrPutBody(OrrBytes* bytes, const OrrBody* known, const OrreryBody* body) {
    orrPut32(bytes, known->id);
    orrPutText(bytes, body->name);
    orrPutTexts(bytes, body->group, body->groupCount);
    orrPut32(bytes, known->shape->id);
    orrPutScale(bytes, body->scale);
    orrPut8(bytes, body->type);
    orrPut8(bytes, (body->isTrigger ? 1U : 0U) | (body->isContinuous ? 2U : 0U) | (body->isCharacter ? 4U : 0U));
    orrPut8(bytes, body->locks);
    orrPutDouble(bytes, body->mass);
    orrPutVec(bytes, body->centre);
    orrPut(bytes, body->inertia, sizeof body->inertia);
    const double numbers[] = {body->friction, body->restitution,    body->rollingFriction,
                              body->damping,  body->angularDamping, body->gravityFactor};
    orrPut(bytes, numbers, sizeof numbers);
    orrPut32(bytes, body->layers);
    orrPut32(bytes, body->mask);
    orrPut32(bytes, body->family);
    orrPutText(bytes, body->material);
    orrPut(bytes, &body->colour, 4);
}

static inline void orrPutIgnored(OrreryWorld* world, uint32_t own, const OrreryBody* body) {
    OrrBytes ids = {NULL, 0, 0, false};
    for (size_t index = 0; index < body->ignoreCount; ++index) {
        const uint32_t id = orrIdOf(world, body->ignores[index]);
        if (id != 0 && id < own)
            orrPut32(&ids, id);
    }
    orrPutRows(&world->capture->pending, &ids, 4);
    free(ids.data);
}

static inline void orrDescribeBody(OrreryWorld* world, OrreryKey key, const OrreryBody* body) {
    OrreryCapture* capture = world->capture;
    OrrBody* known = (OrrBody*)orrEntry(capture, &world->bodies, (uintptr_t)key, sizeof(OrrBody));
    if (!known)
        return;
    if (known->id == 0)
        known->id = ++capture->lastBody;
    if (!known->shape || !body->keepsShape) {
        if (known->shape)
            --known->shape->users;
        known->shape = orrStoreShape(capture, &body->shape, 0);
        if (!known->shape)
            return;
        ++known->shape->users;
    }
    const size_t start = orrBegin(world, OrrBodyTopic);
    orrPutBody(&capture->pending, known, body);
    orrPutIgnored(world, known->id, body);
    orrEndIfChanged(capture, start, &known->digest, orrMessageDigest(capture, start));
}

static inline void orrerySetBody(OrreryWorld* world, OrreryKey key, const OrreryBody* body) {
    if (!body || !orrEnterWorld(world))
        return;
    if (key)
        orrDescribeBody(world, key, body);
    else
        orrLogMistake(world, OrrNullKey);
    orrLeave(world->capture);
}

static inline void orrPutRemoval(OrreryWorld* world, bool isJoint, uint32_t id) {
    const size_t start = orrBegin(world, OrrRemoveTopic);
    orrPut8(&world->capture->pending, isJoint);
    orrPut32(&world->capture->pending, id);
    orrEnd(world->capture, start);
}

static inline void orrDropJoint(OrreryWorld* world, uint64_t key) {
    const OrrJoint* joint = (const OrrJoint*)orrFind(&world->joints, key);
    if (!joint)
        return;
    --joint->child->jointCount;
    if (joint->parent)
        --joint->parent->jointCount;
    orrPutRemoval(world, true, joint->id);
    orrDropRows(&world->readings, sizeof(OrrReadingRow), 1, joint->id);
    orrErase(&world->joints, key);
}

static inline void orrDropBody(OrreryWorld* world, OrreryKey key, OrrBody* body) {
    for (size_t index = 0; body->jointCount > 0; index = (index + 1) % world->joints.capacity) {
        const OrrJoint* joint = (const OrrJoint*)world->joints.cells[index].value;
        if (joint && (joint->child == body || joint->parent == body))
            orrDropJoint(world, world->joints.cells[index].key);
    }
    for (size_t at = 0; body->hasMoved && at < world->moved.size; at += sizeof(OrrBody*)) {
        if (memcmp(world->moved.data + at, (const void*)&body, sizeof(OrrBody*)) == 0) {
            world->moved.size -= sizeof(OrrBody*);
            memmove(world->moved.data + at, world->moved.data + world->moved.size, sizeof(OrrBody*));
        }
    }
    --body->shape->users;
    orrPutRemoval(world, false, body->id);
    orrDropRows(&world->contacts, sizeof(OrrContactRow), 2, body->id);
    orrErase(&world->bodies, (uintptr_t)key);
}

static inline void orreryRemoveBody(OrreryWorld* world, OrreryKey key) {
    if (!orrEnterWorld(world))
        return;
    OrrBody* body = orrBodyOf(world, key);
    if (body)
        orrDropBody(world, key, body);
    orrLeave(world->capture);
}

static inline void orrPutJoint(OrrBytes* bytes, const OrrJoint* known, const OrreryJoint* joint, bool hasTarget) {
    const size_t axisCount = joint->axisCount < 6 ? joint->axisCount : 6;
    orrPut32(bytes, known->id);
    orrPutText(bytes, joint->name);
    orrPut32(bytes, known->child->id);
    orrPut32(bytes, known->parent ? known->parent->id : 0);
    orrPut8(bytes, joint->kind);
    orrPut8(bytes, joint->collides);
    orrPutPose(bytes, joint->inChild);
    orrPutPose(bytes, joint->inParent);
    orrPutDouble(bytes, joint->breakForce);
    orrPutText(bytes, joint->missing);
    orrPut32(bytes, axisCount);
    for (size_t index = 0; index < axisCount; ++index) {
        const OrreryAxis* axis = &joint->axes[index];
        const double numbers[] = {axis->strength, axis->gain,    axis->drag,     axis->stiffness,
                                  axis->rest,     axis->damping, axis->friction, axis->armature};
        orrPut8(bytes, axis->name);
        orrPutDouble(bytes, axis->least);
        orrPutDouble(bytes, axis->most);
        orrPut8(bytes, axis->drive);
        orrPutDouble(bytes, hasTarget || index > 0 ? axis->target : 0);
        orrPut(bytes, numbers, sizeof numbers);
    }
}

static inline void orrDescribeJoint(OrreryWorld* world, OrreryKey key, const OrreryJoint* joint) {
    OrreryCapture* capture = world->capture;
    OrrBody *child = orrBodyOf(world, joint->child), *parent = orrBodyOf(world, joint->parent);
    OrrJoint* known = (OrrJoint*)orrFind(&world->joints, (uintptr_t)key);
    if (known && (known->child != child || known->parent != parent))
        orrDropJoint(world, (uintptr_t)key);
    if (!child || child == parent || (joint->parent && !parent)) {
        orrLogMistake(world, OrrStrayJoint);
        return;
    }
    known = (OrrJoint*)orrEntry(capture, &world->joints, (uintptr_t)key, sizeof(OrrJoint));
    if (!known)
        return;
    if (known->id == 0) {
        known->id = ++capture->lastJoint;
        known->child = child;
        known->parent = parent;
        ++child->jointCount;
        if (parent)
            ++parent->jointCount;
    }
    const size_t start = orrBegin(world, OrrJointTopic), fields = capture->pending.size;
    orrPutJoint(&capture->pending, known, joint, !joint->targetIsRead);
    const uint64_t digest = orrMessageDigest(capture, start);
    if (digest != known->digest && joint->targetIsRead) {
        capture->pending.size = fields;
        orrPutJoint(&capture->pending, known, joint, true);
    }
    orrEndIfChanged(capture, start, &known->digest, digest);
}

static inline void orrerySetJoint(OrreryWorld* world, OrreryKey key, const OrreryJoint* joint) {
    if (!joint || !orrEnterWorld(world))
        return;
    if (key)
        orrDescribeJoint(world, key, joint);
    else
        orrLogMistake(world, OrrNullKey);
    orrLeave(world->capture);
}

static inline void orreryRemoveJoint(OrreryWorld* world, OrreryKey key) {
    if (orrEnterWorld(world)) {
        orrDropJoint(world, (uintptr_t)key);
        orrLeave(world->capture);
    }
}
