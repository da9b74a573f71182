#include "engine/scene/attributes/deformation.h"

#include "engine/scene/attributes/rows.h"

namespace orrery::attr {
namespace {

using namespace shorthand;

bool skinned(const Node& node) {
    return node.attributes.isSet(skinBones);
}

bool hasTangentOffsets(const Node& node) {
    return node.attributes.isSet(morphTangentOffsets);
}

} // namespace

// clang-format off
const Attribute<Integers> skinBones({.name = "skin.bones", .label = "Bones", .section = "Skin", .owners = mobs,
    .type = IntegerRows, .fallback = Integers(), .range = {-1, double(largestId)}, .columns = 1, .impact = geometry,
    .appliesTo = skinned,
    .help = "The IDs of the nodes that bend the mesh, each meaning the occurrence whose path shares most with the "
            "mesh's. They change what is drawn, and not its collider."});
const Attribute<Quads> skinBinds({.name = "skin.binds", .label = "Binds", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "For each bone, the three rows of the matrix that takes a vertex into the bone's frame."});
const Attribute<Quads> skinIndices({.name = "skin.indices", .label = "Indices", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "For each vertex, four places in `skin.bones`, counted from 0. For more than four bones, further rounds of "
            "all the vertices follow."});
const Attribute<Quads> skinWeights({.name = "skin.weights", .label = "Weights", .section = "Skin", .owners = mobs,
    .type = QuadList, .fallback = Quads(), .impact = geometry, .appliesTo = skinned,
    .help = "The share of each bone in `skin.indices`."});

const Attribute<Points> morphOffsets({.name = "morph.offsets", .label = "Offsets", .section = "Morph",
    .owners = {NodeType::Morph}, .type = PointList, .fallback = Points(), .impact = geometry,
    .help = "How far each vertex of the parent's mesh moves at a weight of 1, in metres."});
const Attribute<Points> morphNormalOffsets({.name = "morph.normal_offsets", .label = "Normal offsets",
    .section = "Morph", .owners = {NodeType::Morph}, .type = PointList, .fallback = Points(), .impact = geometry,
    .help = "How each normal changes at a weight of 1. Without them, normals follow the moved triangles."});
const Attribute<Points> morphTangentOffsets({.name = "morph.tangent_offsets", .label = "Tangent offsets",
    .section = "Morph", .owners = {NodeType::Morph}, .type = PointList, .fallback = Points(), .appliesTo = hasTangentOffsets,
    .help = "How each of `shape.tangents` changes at a weight of 1."});
const Attribute<double> morphWeight({.name = "morph.weight", .label = "Weight", .section = "Morph",
    .owners = {NodeType::Morph}, .type = Number, .fallback = 0.0, .range = {-100, 100}, .animatable = true,
    .impact = geometry,
    .help = "The morphs below a mesh add up. They change what is drawn, and not its collider."});
// clang-format on

} // namespace orrery::attr
