#include "engine/shrink/likeness.h"

#include "engine/playback/moment.h"
#include "engine/scene/diff.h"

namespace orrery::shrinking {
namespace {

constexpr std::size_t mostNamedBodies = 12;
/// A subject may be this far from where it was: metres, and a share of the way from its start.
constexpr double slack = 0.05;
constexpr double slackShare = 1.0 / 3;

} // namespace

Likeness::Likeness(Check check, const Scene& scene, Symptom symptom, const Terms& terms)
    : check_(std::move(check)), symptom_(std::move(symptom)), ties_(symptom_.playback, symptom_.time) {
    for (const Path& subject : symptom_.subjects) {
        spared_.add(subject);
        std::ranges::copy(ties_.bodiesAt(subject), std::back_inserter(bodies_));
    }
    for (const std::size_t body : bodies_)
        spared_.add(ties_.occurrences().pathOf(body));
    namedBodies_ = bodies_;
    if (symptom_.named.size() <= mostNamedBodies)
        for (const Path& path : symptom_.named)
            std::ranges::copy(ties_.bodiesAt(path), std::back_inserter(namedBodies_));
    noteNames(scene);
    chooseControl(scene, terms);
}

void Likeness::noteNames(const Scene& scene) {
    for (const Path& path : symptom_.named) {
        for (std::size_t depth = 0; depth < path.size(); ++depth) {
            if (!neededNames_.insert(path[depth]).second)
                continue;
            const std::string& name = scene.node(path[depth]).name;
            for (const NodeId sibling : scene.childrenAt(std::span(path).first(depth))) {
                if (sibling == path[depth])
                    break;
                if (scene.node(sibling).name == name)
                    neededNames_.insert(sibling);
            }
        }
    }
}

/// The barest that passes: the subjects alone, or else with their scenery and what they are joined to.
void Likeness::chooseControl(const Scene& scene, const Terms& terms) {
    Lot alone = allMoversBut(namedBodies_);
    std::ranges::copy(allBut(ties_.scenery(), namedBodies_), std::back_inserter(alone));
    for (const Lot& cuts : {alone, allMoversBut(ties_.assemblyOf(namedBodies_))}) {
        if (const auto control = without(scene, {&cuts, 1}, neededNames_); control && !sameMessageIn(*control, terms)) {
            control_ = {cuts, *control};
            return;
        }
    }
}

void Likeness::spareScenery() {
    if (check_.isSpecific)
        return;
    const Occurrences& occurrences = ties_.occurrences();
    for (const std::size_t body : bodies_) {
        if (!occurrences[body].node->isSimulated())
            continue;
        Ties::Bodies scenery = ties_.sceneryCrossedBy(body);
        if (comparesEnds())
            std::ranges::copy(ties_.sceneryTouchedBy(body), std::back_inserter(scenery));
        for (const std::size_t piece : scenery)
            for (std::size_t part = piece; part < occurrences[piece].end; ++part)
                if (part == piece || (occurrences[part].node->hasShape() && !occurrences[part].node->hasBody()))
                    spared_.add(occurrences.pathOf(part));
    }
}

Lot Likeness::allMoversBut(const Ties::Bodies& kept) const {
    return allBut(ties_.movers(), kept);
}

Lot Likeness::allBut(const Ties::Bodies& bodies, const Ties::Bodies& kept) const {
    Spared spared = spared_;
    for (const std::size_t body : kept)
        spared.add(ties_.occurrences().pathOf(body));
    return lotOf(ties_.occurrences(), bodies, spared);
}

std::optional<Symptom> Likeness::sameMessageIn(const Scene& scene, const Terms& terms) const {
    auto found = check_.run(scene, terms).value_or(std::nullopt);
    return found && found->gist == symptom_.gist ? found : std::nullopt;
}

std::optional<Symptom> Likeness::recurrenceIn(const Scene& scene, const Terms& terms) const {
    if (control_) {
        const auto control = without(scene, {&control_->cuts, 1}, neededNames_);
        if (!control || (!diff(control_->passed, *control).isEmpty() && sameMessageIn(*control, terms)))
            return std::nullopt;
    }
    auto found = sameMessageIn(scene, terms);
    const auto isSeen = [&](const Path& subject) { return found->seen.contains(subject); };
    const bool isAlike =
        found && std::ranges::all_of(symptom_.subjects, isSeen) && (!comparesEnds() || endsAlike(*found));
    return isAlike ? found : std::nullopt;
}

bool Likeness::keepsCourse(const Symptom& other) const {
    constexpr int samples = 16;
    for (int sample = 1; sample <= samples; ++sample)
        if (!isAlikeAt(other, std::min(symptom_.time, other.time) * sample / samples))
            return false;
    return true;
}

bool Likeness::endsAlike(const Symptom& other) const {
    return bodies_.empty() || (other.time >= symptom_.time && isAlikeAt(other, symptom_.time));
}

bool Likeness::isAlikeAt(const Symptom& other, double time) const {
    const Moment start = Moment::of(symptom_.playback, 0.0);
    const Moment own = Moment::of(symptom_.playback, time);
    const Moment others = Moment::of(other.playback, time);
    return std::ranges::all_of(bodies_, [&](std::size_t body) {
        const std::size_t twin = other.playback->occurrences().find(ties_.occurrences().pathOf(body));
        const Vec3 place = own.tableau.placements[body].pose.position;
        const double way = distance(start.tableau.placements[body].pose.position, place);
        return twin != noIndex &&
               distance(others.tableau.placements[twin].pose.position, place) <= slack + slackShare * way;
    });
}

} // namespace orrery::shrinking
