#pragma once

#include "viewer/render/picture.h"

namespace orrery {

/// As the vertex shader reads it. Positions are relative to the eye, so that floats stay precise far from the origin.
struct Instance {
    std::array<Vec4f, 3> rows;
    Vec4f color; // sRGB and opacity.
};

/// One draw call: a run of instances of one mesh.
struct Batch {
    const Shape* shape = nullptr;
    const Bytes* texture = nullptr;
    bool closed = false; // Its back faces cannot be seen.
    std::size_t first = 0;
    std::size_t count = 0;
};

struct StrokeEnd {
    Vec3f position; // Relative to the eye.
    Vec4f color;
};

/// A picture sorted into batches. It points into the picture and its moment.
struct DrawList {
    std::vector<Instance> instances;
    std::vector<Batch> opaque;
    std::vector<Batch> translucent; // Farthest first.
    std::vector<Batch> outlined;
    std::vector<Batch> wires;        // Faint where something hides them.
    std::vector<Batch> surfaceWires; // Not drawn there.
    std::vector<StrokeEnd> strokes;
    Bounds bounds;      // Of all of it, relative to the eye.
    Bounds sceneBounds; // Of the scene's own surfaces.

    static DrawList of(const Picture& picture);
};

} // namespace orrery
