#pragma once

#include "recorders/c/mcap.h"
#include "recorders/c/table.h"

#include <errno.h>

// ---- The last seconds
// A history reads the records that would have gone to a file, so it can also live in another process. Recent ones wait
// in a queue. As they leave it they are folded into a base, from which a saved capture starts.

enum { OrrLongestQueue = 1 << 30 };

/// The latest record of a shape, a body or a joint.
typedef struct OrrKept {
    OrrBytes record;
    OrrStateRow state; ///< Of a body, if it has had one.
} OrrKept;

typedef struct OrrKeptWorld {
    OrrBytes record;
    OrrTable bodies, joints;
    OrrBytes contacts, readings; ///< Of the last step to leave the queue.
    uint8_t stepFlags;
    double clock; ///< The history's, at this world's latest step. 0 before the first.
} OrrKeptWorld;

typedef struct OrrHistory {
    double seconds;
    double clock;   ///< That of the world that is furthest on.
    OrrBytes queue; ///< From `front` on: the clock as each record came, and that record.
    size_t front;
    OrrTable shapes, worlds;
    bool hasFailed;
} OrrHistory;

static inline void orrReleaseKept(void* kept) {
    free(((OrrKept*)kept)->record.data);
}

static inline void orrReleaseKeptWorld(void* kept) {
    OrrKeptWorld* world = (OrrKeptWorld*)kept;
    orrFreeTable(&world->bodies, orrReleaseKept);
    orrFreeTable(&world->joints, orrReleaseKept);
    free(world->record.data);
    free(world->contacts.data);
    free(world->readings.data);
}

static inline void orrFreeHistory(OrrHistory* history) {
    orrFreeTable(&history->shapes, orrReleaseKept);
    orrFreeTable(&history->worlds, orrReleaseKeptWorld);
    free(history->queue.data);
}

static inline size_t orrRecordSize(const uint8_t* record) {
    return OrrRecordHead + (size_t)orrGet64(record + 1);
}

static inline void orrReplaceBytes(OrrHistory* history, OrrBytes* bytes, const uint8_t* data, size_t size) {
    bytes->size = 0;
    orrPut(bytes, data, size);
    history->hasFailed = history->hasFailed || bytes->hasFailed;
}

static inline void orrKeepRecord(OrrHistory* history, OrrTable* table, uint32_t id, const uint8_t* record) {
    OrrKept* kept = (OrrKept*)orrFindOrAdd(table, id, sizeof(OrrKept));
    if (kept)
        orrReplaceBytes(history, &kept->record, record, orrRecordSize(record));
    else
        history->hasFailed = true;
}

static inline void orrDropKept(OrrTable* table, uint32_t id, void (*release)(void*)) {
    void* kept = orrFind(table, id);
    if (kept) {
        release(kept);
        orrErase(table, id);
    }
}

/// Moves `at` past a list, and gives the size of its rows, which end there.
static inline size_t orrPassRows(const uint8_t** at, const uint8_t* end, size_t rowSize) {
    if (end - *at < 4 || orrGet32(*at) > (size_t)(end - *at - 4) / rowSize)
        return 0;
    const size_t size = orrGet32(*at) * rowSize;
    *at += 4 + size;
    return size;
}

static inline void orrFoldStep(OrrHistory* history, OrrKeptWorld* world, const uint8_t* fields, const uint8_t* end) {
    const uint8_t* at = fields + 9;
    size_t size = orrPassRows(&at, end, sizeof(OrrStateRow));
    for (const uint8_t* row = at - size; row < at; row += sizeof(OrrStateRow)) {
        OrrKept* body = (OrrKept*)orrFind(&world->bodies, orrGet32(row));
        if (body)
            memcpy(&body->state, row, sizeof(OrrStateRow));
    }
    if (orrGetDouble(fields) > 0) {
        world->stepFlags = fields[8];
        size = orrPassRows(&at, end, sizeof(OrrContactRow));
        orrReplaceBytes(history, &world->contacts, at - size, size);
        size = orrPassRows(&at, end, sizeof(OrrReadingRow));
        orrReplaceBytes(history, &world->readings, at - size, size);
    }
}

static inline void orrFoldRemoval(OrrKeptWorld* world, bool isJoint, uint32_t id) {
    orrDropKept(isJoint ? &world->joints : &world->bodies, id, orrReleaseKept);
    if (isJoint)
        orrDropRows(&world->readings, sizeof(OrrReadingRow), 1, id);
    else
        orrDropRows(&world->contacts, sizeof(OrrContactRow), 2, id);
}

static inline void orrFold(OrrHistory* history, const uint8_t* record) {
    const unsigned topic = record[OrrRecordHead];
    const uint32_t id = orrGet32(record + OrrMessageHead);
    const uint8_t* fields = record + OrrMessageHead + 4;
    OrrKeptWorld* world = (OrrKeptWorld*)orrFind(&history->worlds, id);
    if (topic == OrrShapeTopic)
        orrKeepRecord(history, &history->shapes, id, record);
    else if (topic == OrrForgetTopic && fields[0] == OrrShapeTopic)
        orrDropKept(&history->shapes, id, orrReleaseKept);
    else if (topic == OrrForgetTopic)
        orrDropKept(&history->worlds, id, orrReleaseKeptWorld);
    else if (world && topic == OrrWorldTopic)
        orrReplaceBytes(history, &world->record, record, orrRecordSize(record));
    else if (world && (topic == OrrBodyTopic || topic == OrrJointTopic))
        orrKeepRecord(history, topic == OrrBodyTopic ? &world->bodies : &world->joints, orrGet32(fields), record);
    else if (world && topic == OrrRemoveTopic)
        orrFoldRemoval(world, fields[0] == 1, orrGet32(fields + 1));
    else if (world && topic == OrrStepTopic)
        orrFoldStep(history, world, fields, record + orrRecordSize(record));
}

/// Worlds that run side by side share their seconds. One that is new, or has stood still, joins in at the present.
static inline void orrAdvanceClock(OrrHistory* history, OrrKeptWorld* world, double length) {
    if (world->clock == 0 || world->clock < history->clock - 1)
        world->clock = history->clock;
    world->clock += length;
    if (world->clock > history->clock)
        history->clock = world->clock;
}

static inline void orrFoldOldRecords(OrrHistory* history) {
    OrrBytes* queue = &history->queue;
    const double start = history->clock - history->seconds, rounding = 1e-6;
    while (history->front < queue->size) {
        const uint8_t* record = queue->data + history->front + 8;
        const double latestToGo = record[OrrRecordHead] == OrrStepTopic ? start + rounding : start - rounding;
        if (orrGetDouble(record - 8) > latestToGo && queue->size - history->front <= OrrLongestQueue)
            break;
        orrFold(history, record);
        history->front += 8 + orrRecordSize(record);
    }
    if (history->front > queue->size / 3) {
        queue->size -= history->front;
        memmove(queue->data, queue->data + history->front, queue->size);
        history->front = 0;
    }
}

/// Takes the whole messages that the bytes start with, and gives their size.
static inline size_t orrRemember(OrrHistory* history, const uint8_t* data, size_t size) {
    size_t taken = 0;
    while (size - taken >= OrrRecordHead && orrGet64(data + taken + 1) <= size - taken - OrrRecordHead) {
        const uint8_t* record = data + taken;
        taken += orrRecordSize(record);
        if (record[0] != OrrMessage || orrRecordSize(record) < OrrMessageHead + 5)
            continue;
        if (record[OrrRecordHead] == OrrWorldTopic || record[OrrRecordHead] == OrrStepTopic) {
            const uint32_t id = orrGet32(record + OrrMessageHead);
            OrrKeptWorld* world = (OrrKeptWorld*)orrFindOrAdd(&history->worlds, id, sizeof(OrrKeptWorld));
            history->hasFailed = history->hasFailed || !world;
            if (world && record[OrrRecordHead] == OrrStepTopic)
                orrAdvanceClock(history, world, orrGetDouble(record + OrrMessageHead + 4));
        }
        orrPutDouble(&history->queue, history->clock);
        orrPut(&history->queue, record, orrRecordSize(record));
    }
    history->hasFailed = history->hasFailed || history->queue.hasFailed;
    if (!history->hasFailed)
        orrFoldOldRecords(history);
    return taken;
}

/// Without the bodies that it ignored, and that have gone since.
static inline void orrPutKeptBody(OrrBytes* bytes, const OrrBytes* record, const OrrTable* bodies) {
    enum { FromShapeToMaterial = 171, ColourSize = 4 };
    const uint8_t *at = record->data + OrrMessageHead + 8, *end = record->data + record->size;
    OrrBytes ids = {NULL, 0, 0, false};
    orrPassRows(&at, end, 1); // The name.
    uint32_t folders = orrGet32(at);
    for (at += 4; folders > 0; --folders)
        orrPassRows(&at, end, 1);
    at += FromShapeToMaterial;
    orrPassRows(&at, end, 1);
    at += ColourSize;
    const size_t start = bytes->size;
    orrPut(bytes, record->data, (size_t)(at - record->data));
    for (at += 4; at < end; at += 4)
        if (orrFind(bodies, orrGet32(at)))
            orrPut(&ids, at, 4);
    orrPutRows(bytes, &ids, 4);
    orrEndRecord(bytes, start);
    free(ids.data);
}

/// In the order of their IDs, which has a compound after its parts. Only bodies have `states`, to add theirs to.
static inline void orrPutKept(OrrBytes* bytes, const OrrTable* table, OrrBytes* states) {
    OrrSlot* sorted = orrSorted(table);
    bytes->hasFailed = bytes->hasFailed || !sorted;
    for (size_t index = 0; sorted && index < table->count; ++index) {
        const OrrKept* kept = (const OrrKept*)sorted[index].value;
        if (states)
            orrPutKeptBody(bytes, &kept->record, table);
        else
            orrPut(bytes, kept->record.data, kept->record.size);
        if (states && kept->state.body != 0)
            orrPut(states, &kept->state, sizeof(OrrStateRow));
    }
    free(sorted);
}

static inline void orrPutKeptWorld(OrrBytes* bytes, uint32_t id, const OrrKeptWorld* world) {
    OrrBytes states = {NULL, 0, 0, false};
    orrPut(bytes, world->record.data, world->record.size);
    orrPutKept(bytes, &world->bodies, &states);
    orrPutKept(bytes, &world->joints, NULL);
    const size_t start = orrBeginMessage(bytes, OrrStepTopic, 0, id);
    orrPutDouble(bytes, 0);
    orrPut8(bytes, world->stepFlags);
    orrPutRows(bytes, &states, sizeof(OrrStateRow));
    orrPutRows(bytes, &world->contacts, sizeof(OrrContactRow));
    orrPutRows(bytes, &world->readings, sizeof(OrrReadingRow));
    orrEndRecord(bytes, start);
    free(states.data);
}

static inline void orrPutBase(OrrBytes* bytes, const OrrHistory* history) {
    OrrSlot* worlds = orrSorted(&history->worlds);
    bytes->hasFailed = bytes->hasFailed || !worlds;
    orrPutKept(bytes, &history->shapes, NULL);
    for (size_t index = 0; worlds && index < history->worlds.count; ++index) {
        const OrrKeptWorld* world = (const OrrKeptWorld*)worlds[index].value;
        if (world->record.size > 0)
            orrPutKeptWorld(bytes, (uint32_t)worlds[index].key, world);
    }
    free(worlds);
}

/// Takes whole records, and gives an `errno` or 0.
typedef int (*OrrSink)(void* context, const uint8_t* data, size_t size);

static inline int orrDrain(OrrBytes* bytes, OrrSink sink, void* context) {
    const size_t size = bytes->size;
    bytes->size = 0;
    return bytes->hasFailed ? ENOMEM : sink(context, bytes->data, size);
}

/// As a whole capture. Gives an `errno` or 0.
static inline int orrWriteHistory(const OrrHistory* history, OrrSink sink, void* context) {
    OrrBytes bytes = {NULL, 0, 0, false};
    if (history->hasFailed)
        return ENOMEM;
    orrPutOpening(&bytes);
    orrPutBase(&bytes, history);
    int error = orrDrain(&bytes, sink, context);
    for (size_t at = history->front; error == 0 && at < history->queue.size;) {
        const uint8_t* record = history->queue.data + at + 8;
        at += 8 + orrRecordSize(record);
        if (record[OrrRecordHead] != OrrForgetTopic)
            orrPut(&bytes, record, orrRecordSize(record));
        if (bytes.size >= OrrLargeWrite)
            error = orrDrain(&bytes, sink, context);
    }
    orrPutEnding(&bytes);
    if (error == 0)
        error = orrDrain(&bytes, sink, context);
    free(bytes.data);
    return error;
}
