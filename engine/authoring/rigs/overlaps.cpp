#include "engine/authoring/rigs/overlaps.h"

#include "engine/authoring/rigs/figure.h"
#include "engine/core/text.h"
#include "engine/geometry/proximity.h"
#include "engine/scene/attributes/body.h"

#include <algorithm>

namespace orrery::ragdoll {
namespace {

/// Limbs that overlap by less than this share of the thinner one, and less than so many metres, just move apart.
constexpr double harmlessShare = 0.06;
constexpr double harmlessDepth = 0.008;
constexpr std::string_view groupPrefix = "limb ";

struct PlacedLimb {
    std::shared_ptr<const Collider> collider;
    Pose pose;
    double thickness = 0;

    PlacedLimb(const Node& node, const Placement& placement) : pose(placement.pose) {
        ColliderRecipe recipe{.type = node.get(attr::colliderType),
                              .size = node.get(attr::colliderSize),
                              .offset = node.get(attr::colliderOffset),
                              .rotation = node.get(attr::colliderRotation)};
        recipe.setBodyStretch(placement.stretch);
        collider = cook(recipe);
        thickness = smallest(abs(recipe.size * recipe.bodyScale));
    }

    bool overlaps(const PlacedLimb& other) const {
        const auto touch = penetration({collider.get(), pose}, {other.collider.get(), other.pose});
        return touch && touch->distance > std::min(harmlessShare * std::min(thickness, other.thickness), harmlessDepth);
    }
};

void setOwnNames(Node& node, const Attribute<std::string>& list, const std::set<std::size_t>& limbs) {
    std::vector<std::string> names = splitLines(node.get(list));
    std::erase_if(names, [](const std::string& name) { return name.empty() || name.starts_with(groupPrefix); });
    for (const std::size_t limb : limbs)
        names.push_back(fmt::format("{}{}", groupPrefix, limb + 1));
    node.set(list, fmt::to_string(fmt::join(names, "\n")));
}

} // namespace

std::size_t ownerOfGroups(const Occurrences& occurrences, std::span<const std::size_t> limbs) {
    const auto [first, last] = std::ranges::minmax(limbs);
    std::size_t owner = first;
    while (!isAtOrBelow(occurrences, last, owner))
        owner = occurrences[owner].parent;
    return owner != noIndex && occurrences[owner].node->type == NodeType::Mob ? owner : noIndex;
}

void ignoreOverlaps(SceneBuilder& draft, const Timeline& timeline, std::span<const std::size_t> limbs,
                    const std::set<Neighbours>& joined, double time) {
    const auto nodeOf = [&](std::size_t occurrence) -> Node& {
        return draft.edit(timeline.occurrences()[occurrence].node->id);
    };
    std::vector<std::set<std::size_t>> ignored(limbs.size());
    std::vector<std::set<std::size_t>> groups(limbs.size());
    for (const Time& when : {Time(), Time(time)}) {
        std::vector<PlacedLimb> placed;
        for (const std::size_t limb : limbs)
            placed.emplace_back(nodeOf(limb), timeline.placementAt(limb, when));
        for (std::size_t one = 0; one < limbs.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other) {
                if (joined.contains(std::minmax(limbs[one], limbs[other])) || !placed[one].overlaps(placed[other]))
                    continue;
                ignored[one].insert(other);
                groups[other] = {other};
            }
        }
    }
    for (std::size_t limb = 0; limb < limbs.size(); ++limb) {
        setOwnNames(nodeOf(limbs[limb]), attr::colliderGroups, groups[limb]);
        setOwnNames(nodeOf(limbs[limb]), attr::colliderIgnores, ignored[limb]);
    }
    if (const std::size_t owner = ownerOfGroups(timeline.occurrences(), limbs); owner != noIndex)
        nodeOf(owner).set(attr::colliderOwnGroups, true);
}

} // namespace orrery::ragdoll
