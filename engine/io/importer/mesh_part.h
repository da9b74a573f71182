#pragma once

#include "engine/scene/node.h"

#include <string>
#include <vector>

namespace orrery {

struct MorphTarget {
    std::string name;
    Points offsets;       // One a vertex.
    Points normalOffsets; // One a vertex, or none.
    double weight = 0;
};

/// Collects the four bones that pull hardest on each vertex.
class Influences {
public:
    explicit Influences(std::size_t vertices) : bones_(vertices, Vec4f(0)), weights_(vertices, Vec4f(0)) {}

    /// `bone` counts in PartSkin::bones. Ignores a vertex that does not exist and a weight that is not positive.
    void add(std::size_t vertex, std::size_t bone, float weight);
    Quads bones() const { return Quads(bones_); }
    /// They add up to 1 for each vertex that has any.
    Quads weights() const;

private:
    std::vector<Vec4f> bones_;
    std::vector<Vec4f> weights_;
};

struct PartSkin {
    std::vector<NodeId> bones; // None for a rigid mesh.
    std::vector<Mat4> binds;   // For each bone, from the mesh's frame to the bone's, in the file's units.
    Quads indices;             // Both from Influences. A vertex without weights follows the mesh's own node.
    Quads weights;
};

/// A mesh of one material. Its numbers are finite and its triangles and lines name vertices that exist. A list for the
/// vertices is dropped unless it has an entry for each.
struct MeshPart {
    std::string name; // May be empty.
    Points vertices;
    Triangles triangles;
    Integers lines; // Pairs of vertices. With neither lines nor triangles, the vertices are points.
    Points normals; // None for flat shading.
    TexCoords uvs;  // (0, 0) is an image's top left corner.
    TexCoords secondUvs;
    Quads colors; // Linear RGBA.
    MaterialId material = noMaterial;
    std::vector<MorphTarget> morphs;
    PartSkin skin;
};

} // namespace orrery
