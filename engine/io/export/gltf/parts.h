#pragma once

#include "engine/io/export/gltf/asset.h"
#include "engine/io/export/looks.h"
#include "engine/io/export/takes.h"
#include "engine/io/export/unique_names.h"

/// Each function adds one kind of thing to an asset. A number that it returns is the place in its list.
namespace orrery::exporting::gltf {

struct Draft {
    Asset asset;
    const Tableau& start;
    const Outline& outline;
    Omissions& omissions;
    std::vector<std::size_t> nodes; // By occurrence: the number of its node, if it is kept.
    UniqueNames materialNames;

    const Timeline& timeline() const { return *start.timeline; }
    const Node& nodeAt(std::size_t occurrence) const { return *timeline().occurrences()[occurrence].node; }
};

std::size_t addMaterial(Draft& draft, const Look& look);
/// `surfaces` are those of one occurrence, and `skin` is null unless bones bend it.
std::size_t addMesh(Draft& draft, std::span<const Surface> surfaces, const Skin* skin);
/// Only its triangles, for what is not drawn.
std::size_t addBareMesh(Asset& asset, const Mesh& mesh);

/// Needs every node, and may add some.
std::size_t addSkin(Draft& draft, const Skin& skin);
/// The attributes of a primitive that tie its vertices to the joints of that skin.
void addInfluences(Asset& asset, const Node& mesh, OrderedJson& attributes);
/// Whether glTF can number its joints.
bool fitsGltf(const Skin& skin);

void addCamera(Draft& draft, std::size_t occurrence, OrderedJson& node);
void addLight(Draft& draft, std::size_t occurrence, OrderedJson& node);

void addAnimation(Draft& draft, const Take& take);

} // namespace orrery::exporting::gltf
