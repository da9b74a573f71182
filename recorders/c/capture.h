#pragma once

#include "recorders/c/history.h"
#include "recorders/c/output.h"

// ---- Captures

typedef enum OrrDestination { OrrToFile, OrrToHistory, OrrToOthersHistory } OrrDestination;

/// A shape that has been written.
typedef struct OrrShape {
    uint32_t id;
    size_t size;  ///< Of its record.
    size_t users; ///< Bodies and compounds.
    struct OrrShape** parts;
    size_t partCount;
} OrrShape;

struct OrreryCapture {
    pthread_mutex_t mutex; ///< Of all that follows, and of the worlds.
    size_t owners;
    int error;
    bool hasEnded;
    OrrDestination destination;
    OrrOutput output;
    OrrHistory history;
    OrrBytes pending; ///< Whole records.
    OrrTable shapes;  ///< By digest.
    size_t shapeBytes, shapeBytesInUse;
    OrrTable worlds; ///< By ID.
    uint32_t lastWorld, lastShape, lastBody, lastJoint;
};

struct OrreryWorld {
    OrreryCapture* capture;
    uint32_t id;
    uint64_t digest;
    double time;
    OrrTable bodies, joints; ///< By key.
    OrrBytes moved;          ///< Pointers to the bodies that have a new state.
    OrrBytes contacts, readings;
    bool hasContacts;
    unsigned mistakes; ///< A bit for each that has been logged.
};

static inline OrreryCapture* orrNewCapture(OrrDestination destination) {
    OrreryCapture* capture = (OrreryCapture*)calloc(1, sizeof(OrreryCapture));
    if (capture) {
        pthread_mutex_init(&capture->mutex, NULL);
        capture->owners = 1;
        capture->destination = destination;
        capture->output.descriptor = -1;
    }
    return capture;
}

static inline void orrSend(OrreryCapture* capture) {
    OrrBytes* pending = &capture->pending;
    if (capture->error == 0 && capture->destination == OrrToHistory) {
        if (!pending->hasFailed)
            orrRemember(&capture->history, pending->data, pending->size);
        capture->error = pending->hasFailed || capture->history.hasFailed ? ENOMEM : 0;
    } else if (capture->error == 0 && pending->size > 0) {
        capture->error = orrDrain(pending, orrWrite, &capture->output);
    }
    pending->size = 0;
}

/// Locks the capture, if it is recording.
static inline bool orrEnter(OrreryCapture* capture) {
    if (!capture)
        return false;
    pthread_mutex_lock(&capture->mutex);
    if (capture->error == 0 && !capture->hasEnded)
        return true;
    pthread_mutex_unlock(&capture->mutex);
    return false;
}

static inline bool orrEnterWorld(OrreryWorld* world) {
    return world && orrEnter(world->capture);
}

static inline void orrLeave(OrreryCapture* capture) {
    if (capture->pending.size >= OrrLargeWrite || capture->pending.hasFailed)
        orrSend(capture);
    pthread_mutex_unlock(&capture->mutex);
}

/// Stops the recording if memory has run out.
static inline void* orrEntry(OrreryCapture* capture, OrrTable* table, uint64_t key, size_t size) {
    void* value = orrFindOrAdd(table, key, size);
    if (!value)
        capture->error = ENOMEM;
    return value;
}

static inline size_t orrBegin(OrreryWorld* world, OrrTopic topic) {
    return orrBeginMessage(&world->capture->pending, topic, world->time, world->id);
}

static inline void orrEnd(OrreryCapture* capture, size_t start) {
    orrEndRecord(&capture->pending, start);
    if (capture->pending.size - start > OrrLargestMessage)
        capture->error = EMSGSIZE;
}

/// Takes the message back if it says what the last one did.
static inline void orrEndIfChanged(OrreryCapture* capture, size_t start, uint64_t* last, uint64_t digest) {
    if (digest == *last)
        capture->pending.size = start;
    else
        orrEnd(capture, start);
    *last = digest;
}

static inline uint64_t orrMessageDigest(const OrreryCapture* capture, size_t start) {
    return orrDigest(&capture->pending, start + OrrMessageHead + 4);
}

static inline void orrForget(OrreryCapture* capture, OrrTopic what, uint32_t id) {
    if (capture->destination != OrrToFile) {
        const size_t start = orrBeginMessage(&capture->pending, OrrForgetTopic, 0, id);
        orrPut8(&capture->pending, what);
        orrEnd(capture, start);
    }
}

static inline void orrReleaseShape(void* shape) {
    free((void*)((OrrShape*)shape)->parts);
}

static inline void orrReleaseWorld(void* value) {
    OrreryWorld* world = (OrreryWorld*)value;
    orrFreeTable(&world->bodies, NULL);
    orrFreeTable(&world->joints, NULL);
    free(world->moved.data);
    free(world->contacts.data);
    free(world->readings.data);
}

/// Keeps the capture and its worlds in memory until `orrDisown`, even if it is closed.
static inline OrreryCapture* orrOwn(OrreryCapture* capture) {
    if (!orrEnter(capture))
        return NULL;
    ++capture->owners;
    orrLeave(capture);
    return capture;
}

static inline void orrDisown(OrreryCapture* capture) {
    if (!capture)
        return;
    pthread_mutex_lock(&capture->mutex);
    const bool isLast = --capture->owners == 0;
    pthread_mutex_unlock(&capture->mutex);
    if (!isLast)
        return;
    orrCloseOutput(&capture->output);
    orrFreeHistory(&capture->history);
    orrFreeTable(&capture->shapes, orrReleaseShape);
    orrFreeTable(&capture->worlds, orrReleaseWorld);
    free(capture->pending.data);
    pthread_mutex_destroy(&capture->mutex);
    free(capture);
}

/// The caller has it locked.
static inline void orrFinish(OrreryCapture* capture) {
    orrPutEnding(&capture->pending);
    orrSend(capture);
    orrCloseOutput(&capture->output);
    capture->output.descriptor = -1;
    capture->hasEnded = true;
}

static inline OrreryCapture* orreryOpen(const char* path) {
    OrreryCapture* capture = path ? orrNewCapture(OrrToFile) : NULL;
    if (!capture)
        return NULL;
    if (!orrOpenOutput(&capture->output, path))
        capture->error = errno;
    orrPutOpening(&capture->pending);
    orrSend(capture);
    const int error = capture->error;
    if (error == 0)
        return capture;
    orrDisown(capture);
    errno = error;
    return NULL;
}

static inline OrreryCapture* orreryKeepLast(double seconds) {
    OrreryCapture* capture = orrNewCapture(OrrToHistory);
    if (capture)
        capture->history.seconds = seconds > 0 ? seconds : 0;
    return capture;
}

static inline bool orrerySave(OrreryCapture* capture, const char* path) {
    int error = EINVAL;
    if (path && capture && capture->destination == OrrToHistory && orrEnter(capture)) {
        OrrOutput output;
        orrSend(capture);
        if (orrOpenOutput(&output, path)) {
            error = orrWriteHistory(&capture->history, orrWrite, &output);
            orrCloseOutput(&output);
        } else {
            error = errno;
        }
        orrLeave(capture);
    }
    if (error != 0)
        errno = error;
    return error == 0;
}

static inline void orreryFlush(OrreryCapture* capture) {
    if (orrEnter(capture)) {
        orrSend(capture);
        orrLeave(capture);
    }
}

static inline int orreryError(OrreryCapture* capture) {
    if (!capture)
        return 0;
    pthread_mutex_lock(&capture->mutex);
    const int error = capture->error;
    pthread_mutex_unlock(&capture->mutex);
    return error;
}

static inline void orreryClose(OrreryCapture* capture) {
    if (orrEnter(capture)) {
        orrFinish(capture);
        orrLeave(capture);
    }
    orrDisown(capture);
}
