#include "engine/io/export/gltf/parts.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting::gltf {
namespace {

struct Influence {
    std::uint16_t joint = 0;
    double weight = 0;
};

/// Each joint once and the strongest first, since many programs read only four. A vertex that has none follows the
/// mesh's own node, which is then one more joint.
std::vector<Influence> influencesOn(const Node& mesh, std::size_t vertex) {
    const Quads& indices = mesh.get(attr::skinIndices);
    const Quads& weights = mesh.get(attr::skinWeights);
    const std::size_t vertices = mesh.get(attr::shapeVertices).size();
    std::vector<Influence> influences;
    for (std::size_t row = vertex; row < weights.size(); row += vertices) {
        for (int slot = 0; slot < 4; ++slot) {
            if (weights[row][slot] <= 0)
                continue;
            const auto joint = static_cast<std::uint16_t>(indices[row][slot]);
            const auto known = std::ranges::find(influences, joint, &Influence::joint);
            (known != influences.end() ? *known : influences.emplace_back(Influence{joint})).weight +=
                weights[row][slot];
        }
    }
    std::ranges::stable_sort(influences, std::greater(), &Influence::weight);
    return influences;
}

bool hasLooseVertices(const Node& mesh) {
    const Quads& weights = mesh.get(attr::skinWeights);
    std::vector<bool> isLoose(mesh.get(attr::shapeVertices).size(), true);
    for (std::size_t row = 0; row < weights.size(); ++row)
        if (any(greaterThan(weights[row], Vec4f(0))))
            isLoose[row % isLoose.size()] = false;
    return std::find(isLoose.begin(), isLoose.end(), true) != isLoose.end();
}

/// A skin may list a node only once, so a second use of it gets a child in the same place.
std::size_t addStandIn(Draft& draft, std::size_t occurrence) {
    const std::size_t child = draft.asset.add("nodes", {{"name", draft.nodeAt(occurrence).name + " joint"}});
    draft.asset.at("nodes", draft.nodes[occurrence])["children"].push_back(child);
    return child;
}

} // namespace

bool fitsGltf(const Skin& skin) {
    return skin.bones.size() < std::numeric_limits<std::uint16_t>::max();
}

std::size_t addSkin(Draft& draft, const Skin& skin) {
    const Node& mesh = draft.nodeAt(skin.occurrence);
    const Quads& rows = mesh.get(attr::skinBinds);
    std::vector<std::size_t> bones = skin.bones;
    if (hasLooseVertices(mesh))
        bones.push_back(noIndex);

    Hasher hasher;
    std::vector<glm::mat4> binds(bones.size(), glm::mat4(1));
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        if (bones[bone] == noIndex)
            bones[bone] = skin.occurrence;
        else
            binds[bone] = transpose(glm::mat4(rows[3 * bone], rows[3 * bone + 1], rows[3 * bone + 2], {0, 0, 0, 1}));
        hasher.add(bones[bone], binds[bone]);
    }
    return draft.asset.share("skins", hasher.digest(), [&] {
        OrderedJson entry{{"name", mesh.name}, {"inverseBindMatrices", draft.asset.addAccessor(binds, {16})}};
        std::set<std::size_t> used;
        for (const std::size_t bone : bones)
            entry["joints"].push_back(used.insert(bone).second ? draft.nodes[bone] : addStandIn(draft, bone));
        return entry;
    });
}

void addInfluences(Asset& asset, const Node& mesh, OrderedJson& attributes) {
    const std::size_t vertices = mesh.get(attr::shapeVertices).size();
    std::vector<std::vector<glm::u16vec4>> joints; // By set, and then by vertex.
    std::vector<std::vector<Vec4f>> weights;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        std::vector<Influence> influences = influencesOn(mesh, vertex);
        if (influences.empty())
            influences.push_back({static_cast<std::uint16_t>(mesh.get(attr::skinBones).size()), 1});
        double sum = 0;
        for (const Influence& influence : influences)
            sum += influence.weight;
        for (std::size_t index = 0; index < influences.size(); ++index) {
            if (index / 4 == joints.size()) {
                joints.emplace_back(vertices, glm::u16vec4(0));
                weights.emplace_back(vertices, Vec4f(0));
            }
            const auto slot = static_cast<int>(index % 4);
            joints[index / 4][vertex][slot] = influences[index].joint;
            weights[index / 4][vertex][slot] = static_cast<float>(influences[index].weight / sum);
        }
    }
    for (std::size_t set = 0; set < joints.size(); ++set) {
        attributes[fmt::format("JOINTS_{}", set)] =
            asset.addAccessor(joints[set], {4, Component::UnsignedShort, Target::Vertices});
        attributes[fmt::format("WEIGHTS_{}", set)] =
            asset.addAccessor(weights[set], {4, Component::Float, Target::Vertices});
    }
}

} // namespace orrery::exporting::gltf
