#pragma once

#include "recorders/c/api.h"

#include <stdlib.h>
#include <string.h>

// ---- The format's types, as bytes

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Orrery's recorder needs a little-endian processor"
#endif

/// Once memory has run out it takes nothing more, so only its last user needs to check.
typedef struct OrrBytes {
    uint8_t* data;
    size_t size, capacity;
    bool hasFailed;
} OrrBytes;

static inline bool orrReserve(OrrBytes* bytes, size_t more) {
    if (!bytes->hasFailed && more > bytes->capacity - bytes->size) {
        const size_t capacity = bytes->size + bytes->size / 2 + more;
        uint8_t* data = more < SIZE_MAX / 4 ? (uint8_t*)realloc(bytes->data, capacity) : NULL;
        bytes->hasFailed = !data;
        if (data) {
            bytes->data = data;
            bytes->capacity = capacity;
        }
    }
    return !bytes->hasFailed;
}

static inline void orrPut(OrrBytes* bytes, const void* data, size_t size) {
    if (size > 0 && orrReserve(bytes, size)) {
        memcpy(bytes->data + bytes->size, data, size);
        bytes->size += size;
    }
}

static inline void orrPut8(OrrBytes* bytes, unsigned value) {
    const uint8_t narrow = (uint8_t)value;
    orrPut(bytes, &narrow, 1);
}

static inline void orrPut16(OrrBytes* bytes, unsigned value) {
    const uint16_t narrow = (uint16_t)value;
    orrPut(bytes, &narrow, 2);
}

static inline void orrPut32(OrrBytes* bytes, size_t value) {
    const uint32_t narrow = (uint32_t)value;
    orrPut(bytes, &narrow, 4);
}

static inline void orrPut64(OrrBytes* bytes, uint64_t value) {
    orrPut(bytes, &value, 8);
}

static inline void orrPutFloat(OrrBytes* bytes, double value) {
    const float narrow = (float)value;
    orrPut(bytes, &narrow, 4);
}

static inline void orrPutDouble(OrrBytes* bytes, double value) {
    orrPut(bytes, &value, 8);
}

static inline void orrPutText(OrrBytes* bytes, const char* text) {
    const size_t size = text ? strlen(text) : 0;
    orrPut32(bytes, size);
    orrPut(bytes, text, size);
}

static inline void orrPutTexts(OrrBytes* bytes, const char* const* texts, size_t count) {
    orrPut32(bytes, count);
    for (size_t index = 0; index < count; ++index)
        orrPutText(bytes, texts[index]);
}

typedef struct OrrVecF {
    float x, y, z;
} OrrVecF;

typedef struct OrrTurnF {
    float x, y, z, w;
} OrrTurnF;

static inline OrrVecF orrVecF(OrreryVec vec) {
    const OrrVecF narrow = {(float)vec.x, (float)vec.y, (float)vec.z};
    return narrow;
}

static inline OrrTurnF orrTurnF(OrreryTurn turn) {
    const bool isUnset = turn.w == 0 && turn.x == 0 && turn.y == 0 && turn.z == 0;
    const OrrTurnF narrow = {(float)turn.x, (float)turn.y, (float)turn.z, isUnset ? 1.0F : (float)turn.w};
    return narrow;
}

static inline void orrPutVec(OrrBytes* bytes, OrreryVec vec) {
    orrPut(bytes, &vec, sizeof vec);
}

static inline void orrPutScale(OrrBytes* bytes, OrreryVec scale) {
    const OrreryVec one = {1, 1, 1};
    orrPutVec(bytes, scale.x == 0 && scale.y == 0 && scale.z == 0 ? one : scale);
}

static inline void orrPutTurn(OrrBytes* bytes, OrreryTurn turn) {
    const OrrTurnF narrow = orrTurnF(turn);
    orrPut(bytes, &narrow, sizeof narrow);
}

static inline void orrPutPose(OrrBytes* bytes, OrreryPose pose) {
    orrPutVec(bytes, pose.position);
    orrPutTurn(bytes, pose.rotation);
}

static inline uint32_t orrGet32(const uint8_t* data) {
    uint32_t value;
    memcpy(&value, data, 4);
    return value;
}

static inline uint64_t orrGet64(const uint8_t* data) {
    uint64_t value;
    memcpy(&value, data, 8);
    return value;
}

static inline double orrGetDouble(const uint8_t* data) {
    double value;
    memcpy(&value, data, 8);
    return value;
}

static inline uint64_t orrMix(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * 0x9E3779B97F4A7C15U;
    digest = (digest ^ digest >> 32) * 0xD6E8FEB86659FD93U;
    return digest ^ digest >> 32;
}

/// Of the bytes from `start` on. It is never 0.
static inline uint64_t orrDigest(const OrrBytes* bytes, size_t start) {
    uint64_t digest = orrMix(1, bytes->size - start);
    for (; start + 8 <= bytes->size; start += 8)
        digest = orrMix(digest, orrGet64(bytes->data + start));
    for (; start < bytes->size; ++start)
        digest = orrMix(digest, bytes->data[start]);
    return digest | 1;
}

// The rows of a step, which have no padding.

typedef struct OrrStateRow {
    uint32_t body, flags;
    OrreryVec position;
    OrrTurnF rotation;
    OrrVecF velocity, spin;
} OrrStateRow;

typedef struct OrrContactRow {
    uint32_t a, b;
    OrrVecF point, normal;
    float gap, impulse;
} OrrContactRow;

typedef struct OrrReadingRow {
    uint32_t joint;
    uint8_t coordinate[8];
    float speed, effort, target;
    OrrVecF force, torque;
} OrrReadingRow;

static inline void orrPutRows(OrrBytes* bytes, const OrrBytes* rows, size_t rowSize) {
    orrPut32(bytes, rows->size / rowSize);
    orrPut(bytes, rows->data, rows->size);
    bytes->hasFailed = bytes->hasFailed || rows->hasFailed;
}

/// Drops the rows that have the ID among the `idCount` with which each starts.
static inline void orrDropRows(OrrBytes* rows, size_t rowSize, size_t idCount, uint32_t id) {
    size_t kept = 0;
    for (size_t at = 0; at < rows->size; at += rowSize) {
        if (orrGet32(rows->data + at) != id && orrGet32(rows->data + at + 4 * (idCount - 1)) != id) {
            memmove(rows->data + kept, rows->data + at, rowSize);
            kept += rowSize;
        }
    }
    rows->size = kept;
}
