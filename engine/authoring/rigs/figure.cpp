#include "engine/authoring/rigs/figure.h"

#include "engine/plan/body_parts.h"

#include <algorithm>
#include <set>

namespace orrery::ragdoll {
namespace {

std::set<std::size_t> allBones(const Timeline& timeline) {
    std::set<std::size_t> bones(timeline.bones().begin(), timeline.bones().end());
    for (const Skin& skin : timeline.skins())
        bones.insert(skin.bones.begin(), skin.bones.end());
    std::erase_if(bones, [&](std::size_t bone) {
        return bone == noIndex || timeline.occurrences()[bone].node->type != NodeType::Mob;
    });
    return bones;
}

Figure figureOf(const Occurrences& occurrences, const Skin& skin, const std::set<std::size_t>& bones) {
    std::set<std::size_t> tops;
    for (const std::size_t bone : skin.bones) {
        std::size_t top = noIndex;
        for (std::size_t above = bone; above != noIndex; above = occurrences[above].parent)
            top = bones.contains(above) ? above : top;
        tops.insert(top);
    }
    tops.erase(noIndex);
    return {.tops = {tops.begin(), tops.end()}, .skins = {&skin}};
}

void absorb(Figure& figure, const Figure& other) {
    figure.tops.insert(figure.tops.end(), other.tops.begin(), other.tops.end());
    std::ranges::sort(figure.tops);
    figure.tops.erase(std::ranges::unique(figure.tops).begin(), figure.tops.end());
    figure.skins.insert(figure.skins.end(), other.skins.begin(), other.skins.end());
    std::ranges::sort(figure.skins, {}, &Skin::occurrence);
}

} // namespace

bool isAtOrBelow(const Occurrences& occurrences, std::size_t index, std::size_t top) {
    return top == noIndex || (index >= top && index < occurrences[top].end);
}

bool Figure::carries(const Occurrences& occurrences, std::size_t index) const {
    return std::ranges::any_of(tops, [&](std::size_t top) { return isAtOrBelow(occurrences, index, top); });
}

bool Figure::includes(const Occurrences& occurrences, std::size_t index) const {
    return carries(occurrences, index) || std::ranges::any_of(skins, [&](const Skin* skin) {
               return isAtOrBelow(occurrences, index, skin->occurrence);
           });
}

std::vector<Figure> figuresAt(const Timeline& timeline, std::size_t occurrence) {
    const Occurrences& occurrences = timeline.occurrences();
    const std::set<std::size_t> bones = allBones(timeline);
    std::vector<Figure> figures;
    for (const Skin& skin : timeline.skins()) {
        Figure figure = figureOf(occurrences, skin, bones);
        std::erase_if(figures, [&](const Figure& other) {
            const bool isSame = std::ranges::find_first_of(other.tops, figure.tops) != other.tops.end();
            if (isSame)
                absorb(figure, other);
            return isSame;
        });
        if (!figure.tops.empty())
            figures.push_back(std::move(figure));
    }

    const auto isChosen = [&](std::size_t index) { return isAtOrBelow(occurrences, index, occurrence); };
    std::set<NodeId> seen;
    std::erase_if(figures, [&](const Figure& figure) {
        const bool isMeant = figure.carries(occurrences, occurrence) || std::ranges::any_of(figure.tops, isChosen) ||
                             std::ranges::any_of(figure.skins, isChosen, &Skin::occurrence);
        return !isMeant || !seen.insert(occurrences[figure.tops.front()].node->id).second;
    });
    for (Figure& figure : figures)
        for (const std::size_t top : figure.tops)
            figure.bones.insert(figure.bones.end(), bones.find(top), bones.lower_bound(occurrences[top].end));
    return figures;
}

std::vector<const Surface*> surfacesOf(const Timeline& timeline, const Figure& figure) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<const Surface*> surfaces;
    for (const Surface& surface : timeline.surfaces()) {
        const std::size_t body = coveringBody(occurrences, surface.occurrence);
        const bool isApart = figure.carries(occurrences, body) && !std::ranges::binary_search(figure.bones, body);
        if (std::ranges::binary_search(figure.skins, surface.occurrence, {}, &Skin::occurrence) ||
            (figure.carries(occurrences, surface.occurrence) && !isApart &&
             occurrences[surface.occurrence].node->type == NodeType::Mob))
            surfaces.push_back(&surface);
    }
    return surfaces;
}

} // namespace orrery::ragdoll
