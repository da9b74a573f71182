#pragma once

#include "engine/scene/attributes/material.h"
#include "viewer/render/culling.h"
#include "viewer/render/passes/finish.h"
#include "viewer/render/picture.h"

#include <map>

namespace orrery {

/// As the vertex shader reads it. Positions are relative to the eye, so that floats stay precise far from the origin.
struct Instance {
    std::array<Vec4f, 3> rows;
    Vec4f color; // sRGB and opacity.
};

/// What instances must have in common to share a draw call.
struct Kind {
    const Shape* shape = nullptr;
    const Finish* finish = nullptr;
    bool mirrored = false;

    const Mesh& mesh() const { return *shape->mesh; }
    bool isClosed() const { return shape->type != ShapeType::Mesh && shape->type != ShapeType::Plane; }
    bool has(Map map) const { return !finish->map(map).image.empty() && (!mesh().uvs.empty() || isOnSecondUvs(map)); }
    bool isOnSecondUvs(Map map) const { return finish->map(map).layout.onSecondUvs && !mesh().secondUvs.empty(); }
    bool hasVertexColors() const { return finish->vertexColors && !mesh().colors.empty(); }
    /// Whether its alpha is used in that way, and makes a difference.
    bool hasAlpha(AlphaMode mode) const {
        return finish->alphaMode == mode &&
               (has(Map::Color) || hasVertexColors() || (mode == AlphaMode::Mask && finish->cutoff > 1));
    }
};

struct Item {
    Instance instance;
    Box box;
    std::uint32_t kind = 0;
};

struct StrokeEnd {
    Vec3f position; // Relative to the eye.
    Vec4f color;
};

/// Where the things on screen lie, relative to the eye.
struct Reach {
    Bounds bounds;
    double nearest = infinity; // Depths.
    double farthest = -infinity;
};

/// All that a picture draws. It points into the picture and its moment.
struct DrawList {
    std::map<Digest, Finish> finishes;
    std::vector<Kind> kinds; // Also of what is off screen.

    /// The only list that goes beyond the screen, since it casts the shadows. Of a blended finish, it has the parts
    /// that are wholly opaque. In a wireframe, it has every surface.
    std::vector<Item> opaque;
    std::vector<Item> translucent;
    std::vector<Item> sketches;
    std::vector<Item> outlined;
    std::vector<Item> wires;        // Faint where something hides them.
    std::vector<Item> surfaceWires; // Not drawn there.
    std::vector<StrokeEnd> strokes;

    Reach reach;      // Of all of it.
    Reach sceneReach; // Of the scene's own surfaces and sketches.

    static DrawList of(const Picture& picture);
};

} // namespace orrery
