#pragma once

#include "recorders/c/capture.h"
#include "recorders/c/defaults.h"

// ---- Shapes, each written once

enum { OrrDeepestCompound = 16 };

/// By its bits, which -ffast-math leaves alone.
static inline bool orrIsFinite(double number) {
    uint64_t bits;
    memcpy(&bits, &number, 8);
    return (bits >> 52 & 0x7FF) != 0x7FF;
}

/// Why a reader would stop at it, or null.
static inline const char* orrFlawOf(const OrreryShape* shape, int depth) {
    for (const double* size = shape->sizes; size < shape->sizes + 6; ++size)
        if (!orrIsFinite(*size) || (*size < 0 && shape->kind != OrreryUnknownShape))
            return "a shape whose size is negative or not a number";
    for (size_t index = 0; index < shape->numberCount; ++index)
        if (!orrIsFinite((double)shape->numbers[index]))
            return "a shape with a point that is not a number";
    for (size_t index = 0; index < 3 * shape->triangleCount; ++index)
        if (shape->triangles[index] >= shape->numberCount / 3)
            return "a mesh with an index past its last point";
    if (shape->kind == OrreryHeightField && (shape->columns < 2 || shape->numberCount < 2 * shape->columns))
        return "a height field without cells";
    if (shape->kind == OrreryHull && shape->numberCount == 0)
        return "a hull without points";
    if (shape->kind == OrreryCompound && depth >= OrrDeepestCompound)
        return "a compound that is nested too deeply";
    return NULL;
}

static inline void orrPutNumbers(OrrBytes* bytes, const OrreryShape* shape, size_t perItem) {
    orrPut32(bytes, shape->numberCount / perItem);
    orrPut(bytes, shape->numbers, 4 * shape->numberCount);
}

static inline void orrPutParts(OrrBytes* bytes, const OrreryShape* shape, OrrShape* const* parts) {
    orrPut32(bytes, shape->partCount);
    for (size_t index = 0; index < shape->partCount; ++index) {
        const OrreryPart* part = &shape->parts[index];
        orrPut32(bytes, parts[index]->id);
        orrPutPose(bytes, part->pose);
        orrPutScale(bytes, part->scale);
        orrPut8(bytes, part->use);
        orrPut(bytes, &part->colour, 4);
    }
}

static inline void orrPutShape(OrrBytes* bytes, const OrreryShape* shape, OrrShape* const* parts) {
    orrPut8(bytes, shape->kind);
    switch (shape->kind) {
    case OrreryUnknownShape:
        orrPutText(bytes, shape->what);
        orrPut(bytes, shape->sizes, 6 * sizeof(double));
        break;
    case OrreryBox: orrPut(bytes, shape->sizes, 3 * sizeof(double)); break;
    case OrrerySphere: orrPutDouble(bytes, shape->sizes[0]); break;
    case OrreryCapsule:
    case OrreryCylinder:
    case OrreryCone: orrPut(bytes, shape->sizes, 2 * sizeof(double)); break;
    case OrreryPlane: break;
    case OrreryHull:
        orrPutDouble(bytes, shape->sizes[0]);
        orrPutNumbers(bytes, shape, 3);
        break;
    case OrreryMesh:
        orrPutNumbers(bytes, shape, 3);
        orrPut32(bytes, shape->triangleCount);
        orrPut(bytes, shape->triangles, 12 * shape->triangleCount);
        break;
    case OrreryHeightField:
        orrPut32(bytes, shape->columns);
        orrPut(bytes, shape->sizes, 2 * sizeof(double));
        orrPut8(bytes, shape->diagonal);
        orrPutNumbers(bytes, shape, 1);
        break;
    case OrreryChain: orrPutNumbers(bytes, shape, 3); break;
    case OrreryCompound: orrPutParts(bytes, shape, parts); break;
    }
}

/// It takes over the list of parts. Null if memory has run out, here and below.
static inline OrrShape* orrStoreWithParts(OrreryCapture* capture, const OrreryShape* shape, OrrShape** parts) {
    const size_t start = orrBeginMessage(&capture->pending, OrrShapeTopic, 0, capture->lastShape + 1);
    orrPutShape(&capture->pending, shape, parts);
    OrrShape* stored =
        (OrrShape*)orrEntry(capture, &capture->shapes, orrMessageDigest(capture, start), sizeof(OrrShape));
    if (!stored || stored->id != 0) {
        capture->pending.size = start;
        free((void*)parts);
        return stored;
    }
    orrEnd(capture, start);
    stored->id = ++capture->lastShape;
    stored->size = capture->pending.size - start;
    stored->parts = parts;
    stored->partCount = shape->partCount;
    for (size_t index = 0; index < shape->partCount; ++index)
        ++parts[index]->users;
    capture->shapeBytes += stored->size;
    return stored;
}

static inline OrrShape* orrStoreShape(OrreryCapture* capture, const OrreryShape* shape, int depth) {
    const char* flaw = orrFlawOf(shape, depth);
    if (flaw) {
        const OrreryVec origin = {0, 0, 0};
        const OrreryShape unknown = orreryUnknownShape(flaw, origin, origin);
        return orrStoreWithParts(capture, &unknown, NULL);
    }
    if (shape->partCount == 0)
        return orrStoreWithParts(capture, shape, NULL);
    OrrShape** parts = (OrrShape**)calloc(shape->partCount, sizeof(OrrShape*));
    if (!parts)
        capture->error = ENOMEM;
    for (size_t index = 0; capture->error == 0 && index < shape->partCount; ++index)
        parts[index] = orrStoreShape(capture, &shape->parts[index].shape, depth + 1);
    if (capture->error == 0)
        return orrStoreWithParts(capture, shape, parts);
    free((void*)parts);
    return NULL;
}

/// Lets a history drop the shapes that nothing uses, whenever there may be as many of them as of the rest.
static inline void orrForgetUnusedShapes(OrreryCapture* capture) {
    if (capture->destination == OrrToFile || capture->shapeBytes < 2 * capture->shapeBytesInUse + 65536)
        return;
    for (size_t before = 0; before != capture->shapes.count;) {
        before = capture->shapes.count;
        for (size_t index = 0; index < capture->shapes.capacity; ++index) {
            OrrShape* shape = (OrrShape*)capture->shapes.cells[index].value;
            if (!shape || shape->users > 0)
                continue;
            for (size_t part = 0; part < shape->partCount; ++part)
                --shape->parts[part]->users;
            capture->shapeBytes -= shape->size;
            orrForget(capture, OrrShapeTopic, shape->id);
            orrReleaseShape(shape);
            orrErase(&capture->shapes, capture->shapes.cells[index].key);
        }
    }
    capture->shapeBytesInUse = capture->shapeBytes;
}
