#pragma once

#include "engine/core/fields.h"
#include "engine/core/ids.h"
#include "engine/curves/keyed.h"
#include "engine/geometry/collider.h"

namespace orrery {

/// The seconds from `spawn` up to, and not at, `despawn`.
struct Existence {
    double spawn = 0;
    double despawn = infinity;

    bool contains(double time) const { return time >= spawn && time < despawn; }
};

struct MorphDef {
    Points offsets;
    Keyed<double> weight;
    Existence life;

    ORRERY_FIELDS(offsets, weight, life)
};

struct BoneDef {
    std::size_t transform = noIndex; // None if it is not in the scene.

    ORRERY_FIELDS(transform)
};

/// What moves the vertices of a mesh: morphs first, and then a skin.
struct DeformationDef {
    Points vertices;
    std::vector<MorphDef> morphs;
    std::size_t rig = noIndex; // The lowest transform at or above the mesh and all its bones.
    std::vector<BoneDef> bones;
    Quads binds;
    Quads indices;
    Quads weights;

    ORRERY_FIELDS(vertices, morphs, rig, bones, binds, indices, weights)
};

/// One of the shapes of a body whose collider keys or scripts can change from within.
struct SourceDef {
    std::size_t transform = 0;     // At or below the body's.
    ColliderRecipe::Source source; // When the body spawns.
    Existence life;
    std::optional<DeformationDef> deformation;

    /// From then on it follows its transforms, bones and morphs.
    void setMoving() {
        source.moves = true;
        source.rest = deformation ? source.shape.mesh : nullptr;
    }
    ORRERY_FIELDS(transform, source, life, deformation)
};

} // namespace orrery
