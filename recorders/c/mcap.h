#pragma once

#include "recorders/c/bytes.h"

// ---- The MCAP container

/// Each is its channel's ID. The last only tells a history what nothing will name again, and is in no file.
typedef enum OrrTopic {
    OrrWorldTopic = 1,
    OrrShapeTopic,
    OrrBodyTopic,
    OrrJointTopic,
    OrrRemoveTopic,
    OrrStepTopic,
    OrrQueryTopic,
    OrrLogTopic,
    OrrValueTopic,
    OrrDrawingTopic,
    OrrForgetTopic
} OrrTopic;

enum { OrrFileHeader = 1, OrrFooter = 2, OrrChannel = 4, OrrMessage = 5, OrrDataEnd = 15 };
/// The bytes before a record's content, and before a message's fields.
enum { OrrRecordHead = 9, OrrMessageHead = 31 };
enum { OrrLargestMessage = 256 << 20, OrrLargeWrite = 1 << 20 };

/// Gives the record's start, for `orrEndRecord`.
static inline size_t orrBeginRecord(OrrBytes* bytes, unsigned kind) {
    const size_t start = bytes->size;
    orrPut8(bytes, kind);
    orrPut64(bytes, 0);
    return start;
}

static inline void orrEndRecord(OrrBytes* bytes, size_t start) {
    const uint64_t length = bytes->size - start - OrrRecordHead;
    if (!bytes->hasFailed)
        memcpy(bytes->data + start + 1, &length, 8);
}

/// Every message starts with an ID.
static inline size_t orrBeginMessage(OrrBytes* bytes, OrrTopic topic, double seconds, uint32_t id) {
    const size_t start = orrBeginRecord(bytes, OrrMessage);
    const uint64_t time = seconds < 1e10 ? (uint64_t)(seconds * 1e9) : UINT64_MAX;
    orrPut16(bytes, topic);
    orrPut32(bytes, 0);
    orrPut64(bytes, time);
    orrPut64(bytes, time);
    orrPut32(bytes, id);
    return start;
}

static inline void orrPutMagic(OrrBytes* bytes) {
    orrPut(bytes, "\x89MCAP0\r\n", 8);
}

static inline void orrPutOpening(OrrBytes* bytes) {
    const char* const topics[] = {"world", "shape", "body", "joint", "remove",
                                  "step",  "query", "log",  "value", "drawing"};
    orrPutMagic(bytes);
    size_t start = orrBeginRecord(bytes, OrrFileHeader);
    orrPutText(bytes, "orrery");
    orrPutText(bytes, "orrery/record.h");
    orrEndRecord(bytes, start);
    for (unsigned topic = OrrWorldTopic; topic <= OrrDrawingTopic; ++topic) {
        start = orrBeginRecord(bytes, OrrChannel);
        orrPut16(bytes, topic);
        orrPut16(bytes, 0); // No schema.
        orrPutText(bytes, topics[topic - OrrWorldTopic]);
        orrPutText(bytes, "orrery.1");
        orrPut32(bytes, 0); // No metadata.
        orrEndRecord(bytes, start);
    }
}

/// With no checksums and no summary.
static inline void orrPutEnding(OrrBytes* bytes) {
    size_t start = orrBeginRecord(bytes, OrrDataEnd);
    orrPut32(bytes, 0);
    orrEndRecord(bytes, start);
    start = orrBeginRecord(bytes, OrrFooter);
    orrPut64(bytes, 0);
    orrPut64(bytes, 0);
    orrPut32(bytes, 0);
    orrEndRecord(bytes, start);
    orrPutMagic(bytes);
}
