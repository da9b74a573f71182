#include "editor/flat/flat_view.h"

namespace orrery {

FlatView::FlatView(Viewport& viewport) : viewport_(viewport), workspace_(viewport.workspace()) {
    connect(&workspace_, &Workspace::shownWorldChanged, this, &FlatView::followShownWorld);
    connect(&workspace_, &Workspace::sceneReplaced, this, &FlatView::greetScene);
}

void FlatView::setOn(bool on) {
    viewport_.navigator().face(on ? std::optional(likeliestWorld()) : std::nullopt);
}

WorldId FlatView::likeliestWorld() const {
    const std::vector<PlayedWorld>& worlds = workspace_.playback()->worlds;
    if (const std::size_t shown = workspace_.shownWorld(); shown != noIndex && worlds[shown].id.isFlat)
        return worlds[shown].id;
    if (WorldId selected = worldAt(workspace_.scene(), workspace_.selection().current()); selected.isFlat)
        return selected;
    auto found =
        std::ranges::find_if(worlds, [](const auto& world) { return world.id.isFlat && !world.bodies.empty(); });
    if (found == worlds.end())
        found = std::ranges::find_if(worlds, [](const auto& world) { return world.id.isFlat; });
    return found->id;
}

void FlatView::followShownWorld() {
    const std::size_t shown = workspace_.shownWorld();
    if (shown == noIndex)
        return;
    setOn(workspace_.playback()->worlds[shown].id.isFlat);
    if (isOn())
        viewport_.frameAll();
}

void FlatView::greetScene() {
    const auto hasBodies = [&](bool isFlat) {
        return std::ranges::any_of(workspace_.playback()->worlds, [&](const PlayedWorld& world) {
            return world.id.isFlat == isFlat && !world.bodies.empty();
        });
    };
    if (!hasBodies(true) || hasBodies(false))
        return;
    setOn(true);
    viewport_.frameAll();
}

} // namespace orrery
