#pragma once

#include "engine/io/importer/assimp/source.h"
#include "engine/scene/track.h"

#include <map>
#include <optional>
#include <vector>

/// Assimp's hierarchy and animations in a form that can be corrected before it becomes nodes.
namespace orrery::assimp {

/// Stands between the name of an FBX node and that of a factor of its transform.
inline constexpr std::string_view pivotMark = "_$AssimpFbx$_";

/// One factor of a transform.
struct Multiplier {
    Mat4 rest{1};
    std::string key; // Of the motions that replace `rest`. Empty if none can.
};

/// From the outermost factor inwards.
using Chain = std::vector<Multiplier>;

/// Keeps an item's −Z axis on a target that has the same parent.
struct Aim {
    Chain target;
    Vec3 up{0, 1, 0};
    Multiplier roll;
};

struct Item {
    std::string key; // Assimp's name, by which bones, cameras and lights refer to it.
    std::string name;
    const aiNode* node = nullptr;
    std::size_t parent = 0;
    Chain chain;
    std::optional<Aim> aim;
    Mat4 inner{1};     // From the frame that Assimp gives the node to the item's own.
    Mat4 geometric{1}; // Moves its meshes, and not its children.
    std::vector<unsigned> meshes;
    std::optional<aiCamera> camera;
    std::optional<aiLight> light;
    bool isBone = false;
    bool isHelper = false; // Becomes no node. Its chain passes to its children.

    bool holdsNothing() const { return meshes.empty() && !camera && !light; }
};

/// A track without keys leaves that part of the link at rest.
struct Motion {
    Track position;
    Track rotation;
    Track scale;
};

/// An animation, in seconds.
struct Take {
    std::string name;
    std::map<std::string, Motion> motions;
    std::map<std::string, std::map<unsigned, Track>> weights; // By the item's key and the morph target.
};

struct Tree {
    /// Parents come first. Item 0 stands for the top mob, and item 1 is Assimp's root.
    std::vector<Item> items;
    std::vector<Take> takes;

    /// The first with this key.
    Item* find(std::string_view key);
    bool isAnimated(const Multiplier& link) const;
    bool isAnimated(const Item& item) const;
};

Mat4 restOf(const Chain& chain);

/// Marks what Assimp has made up as helpers.
Tree readTree(const Source& source);
/// Gives each child of a helper the helper's chain and parent.
void dissolveHelpers(Tree& tree);
/// Chooses each item's own frame, and makes up for that in the chains. Cameras and lights come to point along −Z,
/// and shear moves into the meshes.
void settleFrames(Tree& tree);

} // namespace orrery::assimp
