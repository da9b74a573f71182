#include "engine/io/export/baking.h"

#include "engine/curves/thinner.h"
#include "engine/plan/properties.h"
#include "engine/playback/moment.h"
#include "engine/playback/script_effects.h"
#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/world/scripts/scripting.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting {
namespace {

/// In metres, and in the components of a quaternion.
constexpr double tolerance = 1e-5;
/// A relative difference that is only the noise of an imported transform.
constexpr double noise = 1e-5;

void findScripted(Baked& baked, const Playback& playback, double until) {
    for (const PlayedWorld& world : playback.worlds)
        if (const auto scripts = scriptsAt(world, until); scripts && scripts->alterations)
            for (const auto& [place, value] : *scripts->alterations)
                baked.scripted.emplace(
                    world.members[place.first],
                    &attributeOf(place.second, playback.occurrences()[world.members[place.first]].node->type));
}

bool isMovedByScript(const Baked& baked, std::size_t occurrence) {
    return std::ranges::any_of(transformAttributes, [&](const AttributeInfo* attribute) {
        return baked.scripted.contains({occurrence, attribute});
    });
}

/// Whether physics or a joint's coordinate puts it elsewhere than its transform does.
bool isPlacedByPhysics(const Timeline& timeline, std::size_t occurrence) {
    return timeline.occurrences()[occurrence].node->isMovedByPhysics() || findShift(timeline.shifts(), occurrence);
}

bool isEven(const Vec3& scale) {
    return smallest(abs(scale)) > (1 - noise) * largest(abs(scale));
}

void chooseParents(Baked& baked, const Occurrences& occurrences) {
    // For each occurrence, the nearest at or above it that is so.
    std::vector<std::size_t> evenlyScaled(occurrences.size());
    std::vector<std::size_t> moving(occurrences.size());
    const auto above = [&](const std::vector<std::size_t>& nearest, std::size_t index) {
        return occurrences[index].parent == noIndex ? noIndex : nearest[occurrences[index].parent];
    };
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const Node& node = *occurrences[index].node;
        const Track* scaling = node.track(attr::scale);
        const Vec3 scale = valueAt(node, attr::scale, 0.0);
        const bool staysEven = isEven(scale) && !baked.scripted.contains({index, &attr::scale}) &&
                               (!scaling || std::ranges::all_of(scaling->keys, [&](const Key& key) {
                                   return valueAs<Vec3>(key.value) == scale;
                               }));
        const bool moves = node.hasKeyedTransform() || node.isMovedByPhysics() || isMovedByScript(baked, index);
        std::size_t parent = occurrences[index].parent;
        evenlyScaled[index] = staysEven && above(evenlyScaled, index) == parent ? index : above(evenlyScaled, index);
        moving[index] = moves ? index : above(moving, index);

        if (node.isMovedByPhysics()) {
            const std::size_t root = occurrences[index].physicsRoot;
            for (std::size_t mover = above(moving, index); mover != noIndex && (root == noIndex || mover > root);
                 mover = above(moving, mover))
                parent = occurrences[mover].parent;
            parent = parent == noIndex ? noIndex : evenlyScaled[parent];
        }
        baked.parents.push_back(parent);
    }
}

bool isSheared(const Placement& placement) {
    const Mat3& axes = placement.stretch;
    const auto leans = [&](int a, int b) {
        return std::abs(dot(axes[a], axes[b])) > 100 * noise * length(axes[a]) * length(axes[b]);
    };
    return leans(0, 1) || leans(1, 2) || leans(0, 2);
}

/// Rotations too are thinned by their components, since some viewers blend them so.
class ThinnedCurve {
public:
    explicit ThinnedCurve(double within) : within_(within) {}

    void add(double time, const Vec4& value) {
        if (!thinner_) {
            thinner_.emplace(Thinner::Sample{time, value}, within_);
            first_ = value;
            curve_.add(time, value);
        } else if (const auto needed = thinner_->add({time, value})) {
            curve_.add(needed->time, needed->value);
        }
    }

    Vec4 last() const { return thinner_ ? thinner_->last().value : Vec4(0); }

    /// With a single key if it never changes.
    Curve finish() && {
        if (!thinner_ || (curve_.times.size() == 1 && distance(last(), first_) <= within_))
            return Curve::constant(first_);
        curve_.add(thinner_->last().time, last());
        return std::move(curve_);
    }

private:
    double within_;
    Vec4 first_{0};
    std::optional<Thinner> thinner_;
    Curve curve_;
};

class Follower {
public:
    Follower(const Tableau& start, std::size_t occurrence, std::size_t parent)
        : occurrence_(occurrence), parent_(parent), isBody_(isPlacedByPhysics(*start.timeline, occurrence)),
          position_(tolerance / std::max(largest(abs(start.placementOf(parent).scale())), noise)) {}

    void sample(const Tableau& tableau, double time) {
        // A body that has despawned would otherwise fly back to where it started.
        const bool exists = tableau.appearances[occurrence_].exists;
        if (time == 0 || exists)
            local_ = isBody_ ? tableau.placementOf(parent_).localOf(tableau.placements[occurrence_])
                             : transformAt(tableau.nodeAt(occurrence_), time);
        position_.add(time, Vec4(local_.position, 0));
        rotation_.add(time, onSideOf(rotation_.last(), componentsOf(local_.rotation)));
        scale_.add(time, Vec4(local_.scale, 0));
    }

    Baked::Motion finish() && {
        return {std::move(position_).finish(), std::move(rotation_).finish(), std::move(scale_).finish()};
    }

private:
    std::size_t occurrence_;
    std::size_t parent_;
    bool isBody_;
    Transform local_;
    ThinnedCurve position_;
    ThinnedCurve rotation_{tolerance};
    ThinnedCurve scale_{tolerance / 100};
};

} // namespace

Result<Baked> bake(const std::shared_ptr<const Playback>& playback, double until, Omissions& omissions,
                   const Progress& progress) {
    const Occurrences& occurrences = playback->occurrences();
    Baked baked;
    findScripted(baked, *playback, until);
    chooseParents(baked, occurrences);

    const Tableau start = Moment::of(playback, 0.0).tableau;
    std::map<std::size_t, Follower> followers;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const bool isBody = isPlacedByPhysics(*playback->timeline, index);
        if (isBody || isMovedByScript(baked, index))
            followers.try_emplace(index, start, index, baked.parents[index]);
        if (isBody && isSheared(start.placements[index]))
            omissions.note("a moving body loses its shear", index);
    }
    std::map<std::size_t, ThinnedCurve> weights;
    for (const auto& [index, attribute] : baked.scripted) {
        if (attribute == &attr::morphWeight)
            weights.try_emplace(index, tolerance);
        else if (attribute == &attr::visible || attribute == &attr::spawn || attribute == &attr::despawn)
            baked.showing.try_emplace(index);
        else if (attribute == &attr::colliderTrigger)
            baked.solid.try_emplace(index);
    }
    if (followers.empty() && weights.empty() && baked.showing.empty() && baked.solid.empty())
        return baked;

    const WorldDef& clock = playback->finestClock();
    std::int64_t steps = std::max<std::int64_t>(clock.firstStepFrom(until), 1);
    while (clock.isCaptured() && clock.timeOf(steps) < until - keyTimeTolerance) // Other worlds may go on.
        ++steps;
    for (std::int64_t step = 0; step <= steps; ++step) {
        const double time = std::min(clock.timeOf(step), until);
        ORRERY_TRY(progress.reach(time / until, "Baking"));
        const Tableau tableau = Moment::of(playback, time).tableau;
        for (auto& [index, follower] : followers)
            follower.sample(tableau, time);
        for (auto& [index, weight] : weights)
            weight.add(time, Vec4(valueAt(tableau.nodeAt(index), attr::morphWeight, time), 0, 0, 0));
        for (auto& [index, showing] : baked.showing)
            showing.turn(time, showsAt(tableau.nodeAt(index), time));
        for (auto& [index, solid] : baked.solid) // What a script sets as it starts holds from the beginning.
            solid.turn(playback->worlds[playback->worldOf(index)].def->stepAt(time) < 2 ? 0 : time,
                       !tableau.nodeAt(index).get(attr::colliderTrigger));
    }
    for (auto& [index, follower] : followers)
        baked.motions.emplace(index, std::move(follower).finish());
    for (auto& [index, weight] : weights)
        baked.weights.emplace(index, std::move(weight).finish());
    return baked;
}

} // namespace orrery::exporting
