#pragma once

#include "engine/scene/attributes/look.h"
#include "engine/scene/node.h"

#include <string>
#include <vector>

namespace orrery {

struct MorphTarget {
    std::string name;
    Points offsets;       // One a vertex.
    Points normalOffsets; // One a vertex, or none.
    double weight = 0;
    Points tangentOffsets; // One a vertex, or none.
};

/// Four bones for each vertex, counted in PartSkin::bones, and their shares.
struct BoneSet {
    Quads indices;
    Quads weights;
};

/// Collects the bones that pull on each vertex.
class Influences {
public:
    explicit Influences(std::size_t vertices) : counts_(vertices, 0) {}

    /// Ignores a vertex that does not exist and a weight that is not positive.
    void add(std::size_t vertex, std::size_t bone, float weight);
    /// As many as the vertex with the most bones needs. The weights of a vertex that has any add up to 1.
    std::vector<BoneSet> sets() const;

private:
    std::vector<std::size_t> counts_;
    std::vector<std::vector<Vec4f>> bones_; // By set, and then by vertex.
    std::vector<std::vector<Vec4f>> weights_;
};

struct PartSkin {
    std::vector<NodeId> bones; // None for a rigid mesh.
    std::vector<Mat4> binds;   // For each bone, from the mesh's frame to the bone's, in the file's units.
    std::vector<BoneSet> sets; // From Influences. A vertex without weights follows the mesh's own node.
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
    Quads tangents; // As in `shape.tangents`. Not for the top mob, whose vertices may be turned.
};

} // namespace orrery
