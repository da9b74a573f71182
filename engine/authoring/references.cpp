#include "engine/authoring/references.h"

#include "engine/authoring/copying.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/joint.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/edits.h"

#include <algorithm>
#include <set>

namespace orrery {
namespace {

using Places = std::map<NodeId, std::vector<std::size_t>>; // The occurrences of some nodes.

bool choosesPath(const Node& node) {
    return node.attributes.isSet(attr::onlyPath);
}

bool anyChoosesPath(const Scene& scene) {
    bool found = false;
    scene.nodes().forEach([&](const Node& node) { found = found || choosesPath(node); });
    return found;
}

template <class Wanted>
Places placesOf(const Occurrences& occurrences, const Wanted& isWanted) {
    Places places;
    for (std::size_t index = 0; index < occurrences.size(); ++index)
        if (isWanted(*occurrences[index].node))
            places[occurrences[index].node->id].push_back(index);
    return places;
}

std::size_t firstChosen(const Occurrences& occurrences, std::span<const std::size_t> places) {
    const auto found = std::ranges::find_if(places, [&](std::size_t place) { return occurrences.isChosen(place); });
    return found == places.end() ? noIndex : *found;
}

/// Among the paths that an edit made, the one most like `old`. Empty if it made none.
Path successorOf(const Path& old, const Scene& before, const Occurrences& now, std::span<const std::size_t> places) {
    Path best;
    std::ptrdiff_t mostInCommon = 0;
    for (const std::size_t place : places) {
        Path path = now.pathOf(place);
        const auto inCommon = std::ranges::count_if(path, [&](NodeId id) { return std::ranges::count(old, id) > 0; });
        if (inCommon > mostInCommon && !before.contains(path)) {
            mostInCommon = inCommon;
            best = std::move(path);
        }
    }
    return best;
}

/// One that has children is kept for their sake.
Result<Edited> withoutStranded(const Result<Scene>& scene, std::vector<NodeId> stranded, std::vector<Path> selection) {
    ORRERY_TRY(scene);
    std::erase_if(stranded, [&](NodeId id) { return !scene->node(id).children.empty(); });
    auto rest = removeNodes(*scene, stranded);
    ORRERY_TRY(rest);
    std::erase_if(selection, [&](const Path& path) { return !rest->contains(path); });
    return Edited{*std::move(rest), std::move(selection)};
}

/// A joint's two bodies and its leader, or a skin's bones.
std::vector<NodeId> heldBy(const Node& node) {
    if (node.type == NodeType::Joint)
        return {node.get(attr::jointA), node.get(attr::jointB), node.get(attr::jointFollows)};
    std::vector<NodeId> bones;
    for (const std::int64_t bone : node.get(attr::skinBones))
        bones.push_back(NodeId{bone});
    return bones;
}

void setHeld(Node& node, std::span<const NodeId> held) {
    if (node.type == NodeType::Joint) {
        node.set(attr::jointA, numberOf(held[0]));
        node.set(attr::jointB, numberOf(held[1]));
        node.set(attr::jointFollows, numberOf(held[2]));
        return;
    }
    std::vector<std::int64_t> bones(held.size());
    std::ranges::transform(held, bones.begin(), numberOf<NodeId>);
    node.set(attr::skinBones, Integers(std::move(bones)));
}

/// A joint or a skin and what it holds, as occurrences.
struct Hold {
    std::size_t holder = 0;
    std::vector<std::size_t> held;
};

std::vector<Hold> holdsOf(const Occurrences& occurrences) {
    std::set<NodeId> wanted;
    occurrences.scene().nodes().forEach([&](const Node& node) {
        const std::vector<NodeId> held = heldBy(node);
        wanted.insert(held.begin(), held.end());
    });
    const Places places = placesOf(occurrences, [&](const Node& node) { return wanted.contains(node.id); });
    std::vector<Hold> holds;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        Hold hold{index};
        for (const NodeId id : heldBy(*occurrences[index].node)) {
            const auto found = places.find(id);
            hold.held.push_back(found == places.end() ? noIndex : occurrences.nearest(index, found->second));
        }
        if (!hold.held.empty())
            holds.push_back(std::move(hold));
    }
    return holds;
}

/// Copying a joint can copy the bodies above it, which other joints hold, so it may take several rounds.
Result<Scene> rebindHolders(const Scene& scene, std::span<const Hold> holds) {
    const Occurrences now(scene);
    SceneBuilder draft(scene);
    Unsharer unsharer(draft, scene);
    std::map<NodeId, std::vector<NodeId>> bound;
    bool copiedAny = false;
    for (const auto& [index, held] : holds) {
        std::vector<NodeId> wanted = heldBy(*now[index].node);
        for (std::size_t end = 0; end < held.size(); ++end)
            if (held[end] != noIndex)
                wanted[end] = now[held[end]].node->id;
        if (bound.try_emplace(now[index].node->id, wanted).first->second != wanted) {
            unsharer.unshare(now.pathOf(index));
            copiedAny = true;
        }
    }
    if (copiedAny)
        return draft.freeze().and_then([&](const Scene& copied) { return rebindHolders(copied, holds); });
    for (const auto& [holder, held] : bound)
        if (held != heldBy(scene.node(holder)))
            setHeld(draft.edit(holder), held);
    return draft.freeze();
}

/// The `only_path` that an occurrence had, by the IDs that the nodes on its path have now.
Integers renumberedChoice(const Occurrences& was, const Occurrences& now, std::size_t place) {
    const Integers& old = was[place].node->get(attr::onlyPath);
    std::vector<std::int64_t> ids;
    for (std::size_t above = place; above != noIndex; above = was[above].parent)
        if (std::ranges::count(old, numberOf(was[above].node->id)) > 0)
            ids.insert(ids.begin(), numberOf(now[above].node->id));
    return Integers(std::move(ids));
}

} // namespace

Integers onlyPathFor(const Scene& scene, const Path& path) {
    std::vector<std::int64_t> parents;
    for (std::size_t depth = 1; depth < path.size(); ++depth)
        if (scene.isShared(path[depth]))
            parents.push_back(numberOf(path[depth - 1]));
    return Integers(std::move(parents));
}

Result<Edited> followChosenPaths(const Scene& before, const Result<Edited>& edited) {
    if (!edited || !anyChoosesPath(edited->scene))
        return edited;
    const Occurrences was(before);
    const Occurrences now(edited->scene);
    const Places oldPlaces = placesOf(was, choosesPath);
    SceneBuilder draft(edited->scene);
    std::vector<NodeId> stranded;
    for (const auto& [id, places] : placesOf(now, choosesPath)) {
        if (firstChosen(now, places) != noIndex)
            continue;
        const auto old = oldPlaces.find(id);
        if (old == oldPlaces.end()) {
            stranded.push_back(id);
        } else if (const std::size_t chosen = firstChosen(was, old->second); chosen != noIndex) {
            if (const Path path = successorOf(was.pathOf(chosen), before, now, places); path.empty())
                stranded.push_back(id);
            else
                draft.edit(id).set(attr::onlyPath, onlyPathFor(edited->scene, path));
        }
    }
    return withoutStranded(draft.freeze(), std::move(stranded), edited->selection);
}

Result<Edited> rebindUnshared(const Scene& before, const Result<Edited>& edited) {
    ORRERY_TRY(edited);
    const Occurrences was(before);
    const auto scene = rebindHolders(edited->scene, holdsOf(was));
    ORRERY_TRY(scene);
    const Occurrences unshared(edited->scene);
    const Occurrences now(*scene);
    std::vector<Path> selection;
    for (const Path& path : edited->selection)
        selection.push_back(now.pathOf(unshared.find(path)));

    const Places oldPlaces = placesOf(was, choosesPath);
    SceneBuilder draft(*scene);
    std::vector<NodeId> stranded;
    for (const auto& [id, places] : placesOf(now, choosesPath)) {
        if (const std::size_t chosen = firstChosen(was, places); chosen != noIndex)
            draft.edit(id).set(attr::onlyPath, places.size() == 1 ? Integers() : renumberedChoice(was, now, chosen));
        else if (firstChosen(was, oldPlaces.at(was[places.front()].node->id)) != noIndex)
            stranded.push_back(id);
    }
    return withoutStranded(draft.freeze(), std::move(stranded), std::move(selection));
}

} // namespace orrery
