#include "engine/io/export/gltf/parts.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting::gltf {
namespace {

/// Such a vertex follows the mesh's own node, which is then one more joint.
bool isLoose(const Vec4f& weights) {
    return !any(greaterThan(weights, Vec4f(0)));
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
    if (std::ranges::any_of(mesh.get(attr::skinWeights), isLoose))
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
    const Quads& indices = mesh.get(attr::skinIndices);
    const Quads& shares = mesh.get(attr::skinWeights);
    std::vector<glm::u16vec4> joints(shares.size(), glm::u16vec4(0));
    std::vector<Vec4f> weights(shares.size());
    for (std::size_t vertex = 0; vertex < shares.size(); ++vertex) {
        // Each joint once, and the unused places last.
        Vec4 sums(0);
        int used = 0;
        for (int slot = 0; slot < 4; ++slot) {
            if (shares[vertex][slot] <= 0)
                continue;
            const auto joint = static_cast<std::uint16_t>(indices[vertex][slot]);
            int place = 0;
            while (place < used && joints[vertex][place] != joint)
                ++place;
            used = std::max(used, place + 1);
            joints[vertex][place] = joint;
            sums[place] += shares[vertex][slot];
        }
        if (used == 0) {
            joints[vertex].x = static_cast<std::uint16_t>(mesh.get(attr::skinBones).size());
            sums.x = 1;
        }
        weights[vertex] = Vec4f(sums / dot(sums, Vec4(1)));
    }
    attributes["JOINTS_0"] = asset.addAccessor(joints, {4, Component::UnsignedShort, Target::Vertices});
    attributes["WEIGHTS_0"] = asset.addAccessor(weights, {4, Component::Float, Target::Vertices});
}

} // namespace orrery::exporting::gltf
