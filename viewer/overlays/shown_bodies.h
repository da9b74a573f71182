#pragma once

#include "viewer/overlays/legend.h"
#include "viewer/viewport/selected_occurrences.h"
#include "viewer/viewport/shown_worlds.h"

namespace orrery {

/// A body that exists at a picture's moment, hidden or not.
struct ShownBody {
    ShownWorld world;
    std::size_t occurrence = 0;
    const BodyDef* def = nullptr;
    const Collider* collider = nullptr;
    const BodyState* state = nullptr; // Null unless physics moves it.
    Pose pose;                        // In scene space.

    std::size_t index() const { return static_cast<std::size_t>(def - world.def().bodies.data()); }
    BodyType type() const { return world.sample->typeOf(index()); }
    Vec3 centre() const { return pose.apply(state ? collider->mass.centre : Vec3(0)); }
    /// Against its root, along the scene's axes.
    Vec3 velocity() const;
};

std::vector<ShownBody> shownBodies(const Picture& picture, bool (*isWanted)(const BodyDef&) = nullptr);

/// Lower comes first in `keepNearest`.
double remotenessOf(const Vec3& point, bool isSelected, const View& view);

/// Of too many things, the selected ones stay and then the nearest on screen. The legend says so, under `name`.
template <class Thing>
void keepNearest(std::vector<Thing>& things, std::size_t most, const Picture& picture, const QString& name,
                 Legend& legend) {
    if (things.size() <= most)
        return;
    legend.addLimit(name + ": the nearest", most, things.size());
    const SelectedOccurrences selected(picture);
    std::vector<std::pair<double, std::size_t>> ranks;
    ranks.reserve(things.size());
    for (const Thing& thing : things)
        ranks.emplace_back(remotenessOf(thing.pose.position, selected.contains(thing.occurrence), picture.view),
                           ranks.size());
    std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(most));
    std::vector<Thing> kept;
    kept.reserve(most);
    for (const auto& [remoteness, index] : std::span(ranks).first(most))
        kept.push_back(things[index]);
    things = std::move(kept);
}

} // namespace orrery
