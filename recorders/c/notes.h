#pragma once

#include "recorders/c/worlds.h"

// ---- Queries, log lines, values and drawings

static inline void orreryAddQuery(OrreryWorld* world, const OrreryQuery* query) {
    if (!query || !orrEnterWorld(world))
        return;
    OrrBytes* bytes = &world->capture->pending;
    const OrrShape* shape = query->shape ? orrStoreShape(world->capture, query->shape, 0) : NULL;
    const size_t start = orrBegin(world, OrrQueryTopic);
    orrPutText(bytes, query->tag);
    orrPut32(bytes, orrIdOf(world, query->asker));
    orrPut32(bytes, shape ? shape->id : 0);
    orrPutVec(bytes, query->from);
    orrPutVec(bytes, query->to);
    orrPutTurn(bytes, query->rotation);
    orrPut32(bytes, query->mask);
    orrPut8(bytes, (query->listsAllHits ? 1U : 0U) | (query->hitsTriggers ? 2U : 0U));
    orrPut32(bytes, query->hitCount);
    for (size_t index = 0; index < query->hitCount; ++index) {
        const OrreryHit* hit = &query->hits[index];
        const OrrVecF normal = orrVecF(hit->normal);
        orrPut32(bytes, orrIdOf(world, hit->body));
        orrPutVec(bytes, hit->point);
        orrPut(bytes, &normal, sizeof normal);
        orrPutFloat(bytes, hit->share);
    }
    orrEnd(world->capture, start);
    orrForgetUnusedShapes(world->capture);
    orrLeave(world->capture);
}

static inline void orreryLog(OrreryWorld* world, OrreryKey body, const char* text) {
    if (!orrEnterWorld(world))
        return;
    orrPutLog(world, orrIdOf(world, body), text);
    orrSend(world->capture);
    orrLeave(world->capture);
}

static inline void orreryValue(OrreryWorld* world, const char* name, double value) {
    if (!orrEnterWorld(world))
        return;
    const size_t start = orrBegin(world, OrrValueTopic);
    orrPutText(&world->capture->pending, name);
    orrPutDouble(&world->capture->pending, value);
    orrEnd(world->capture, start);
    orrLeave(world->capture);
}

static inline void orreryDraw(OrreryWorld* world, const OrreryDrawing* drawing) {
    if (!drawing || !orrEnterWorld(world))
        return;
    OrrBytes* bytes = &world->capture->pending;
    const size_t start = orrBegin(world, OrrDrawingTopic);
    orrPut8(bytes, drawing->isDots);
    orrPut(bytes, &drawing->colour, 4);
    orrPutFloat(bytes, drawing->seconds);
    orrPutText(bytes, drawing->label);
    orrPut32(bytes, drawing->pointCount);
    orrPut(bytes, drawing->points, drawing->pointCount * sizeof(OrreryVec));
    orrEnd(world->capture, start);
    orrLeave(world->capture);
}
