#pragma once

#include "engine/analysis/measurements.h"
#include "viewer/overlays/legend.h"
#include "viewer/render/picture.h"

namespace orrery {

/// A world that a picture shows and that has bodies. It points into the picture's moment.
struct ShownWorld {
    std::size_t index = 0;
    const PlayedWorld* played = nullptr;
    const WorldMoment* now = nullptr;
    Pose root;             // In scene space.
    double time = 0;       // Before the playhead while the recording is.
    std::int64_t step = 0; // The last one up to that time.
    std::shared_ptr<const WorldSample> sample;

    /// With the changes of its scripts.
    const WorldDef& def() const { return sample->def(); }
};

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

std::vector<ShownWorld> shownWorlds(const Picture& picture);
std::vector<ShownBody> shownBodies(const Picture& picture, bool (*isWanted)(const BodyDef&) = nullptr);

/// Whether an occurrence or one of its ancestors is selected.
class SelectedOccurrences {
public:
    explicit SelectedOccurrences(const Picture& picture);

    bool contains(std::size_t occurrence) const;

private:
    const Occurrences& occurrences_;
    std::vector<std::size_t> tops_;
};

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
