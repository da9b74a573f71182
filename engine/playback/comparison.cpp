#include "engine/playback/comparison.h"

#include "engine/playback/script_effects.h"
#include "engine/world/scripts/scripting.h"

namespace orrery {
namespace {

using Match = Comparison::Match;

constexpr double visibleGap = 1e-3;

/// From the body upwards, without the root.
template <class Field>
std::vector<Field> pathBelowRoot(const ComparedWorld& side, std::size_t body, Field Node::* field) {
    const Occurrences& occurrences = side.playback->occurrences();
    std::vector<Field> path;
    for (; body != side.played().root && body != noIndex; body = occurrences[body].parent)
        path.push_back(occurrences[body].node->*field);
    return path;
}

/// Takes what it matches out of `spare`. Bodies with equal paths pair up in order.
template <class Field>
void matchBy(Field Node::* field, const ComparedWorld& own, const ComparedWorld& other, std::vector<Match>& matches,
             std::vector<std::size_t>& spare) {
    std::multimap<std::vector<Field>, std::size_t> waiting;
    for (const std::size_t body : spare)
        waiting.emplace(pathBelowRoot(other, body, field), body);
    for (Match& match : matches) {
        if (match.other != noIndex)
            continue;
        if (const auto [first, end] = waiting.equal_range(pathBelowRoot(own, match.own, field)); first != end)
            match.other = waiting.extract(first).mapped();
    }
    spare.clear();
    for (const auto& [path, body] : waiting)
        spare.push_back(body);
}

std::vector<Match> matchBodies(const ComparedWorld& own, const ComparedWorld& other) {
    std::vector<Match> matches;
    for (const std::size_t body : own.played().bodies)
        matches.push_back({.own = body});
    std::vector<std::size_t> spare = other.played().bodies;
    matchBy(&Node::id, own, other, matches, spare);
    std::ranges::sort(spare);
    std::ranges::sort(matches, {}, &Match::own);
    if (own.played().id != other.played().id)
        matchBy(&Node::name, own, other, matches, spare);
    for (const std::size_t body : spare)
        matches.push_back({.other = body});
    return matches;
}

std::size_t slotOf(const ComparedWorld& side, std::size_t occurrence) {
    const BodyDef* body = side.playback->bodyDefOf(occurrence);
    return body ? body->slot : noIndex;
}

std::shared_ptr<const StoredFrame> storedFrameOf(const PlayedWorld& world, std::int64_t step) {
    return world.run ? world.run->recording().storedFrame(step) : nullptr;
}

std::shared_ptr<const Frame> frameOf(const PlayedWorld& world, std::int64_t step) {
    static const auto empty = std::make_shared<const Frame>();
    return world.run ? world.run->recording().frame(step) : empty;
}

double gapBetween(const Pose& a, const Pose& b) {
    const Quat turn = a.rotation * conjugate(b.rotation);
    return std::max(distance(a.position, b.position), 2 * length(Vec3(turn.x, turn.y, turn.z)));
}

double gapBetween(const std::optional<BodyState>& a, const std::optional<BodyState>& b) {
    if (!a || !b)
        return a || b ? infinity : 0;
    return std::max({gapBetween(a->pose, b->pose), distance(a->velocity, b->velocity),
                     distance(a->angularVelocity, b->angularVelocity)});
}

/// One side of a comparison at one step, with the changes of its scripts.
class ScriptedSide {
public:
    ScriptedSide(const ComparedWorld& side, double time)
        : side_(side), step_(side.played().def->firstStepFrom(time)), time_(side.played().def->timeOf(step_)),
          def_(defAt(side.played(), time_)), frame_(frameOf(side.played(), step_)) {
        if (const auto scripts = scriptsAt(side.played(), time_); scripts && scripts->alterations)
            for (const auto& [place, value] : *scripts->alterations)
                alteredTransforms_.insert(def_->scripting->members[place.first].transform);
    }

    /// Whether a script has changed the body, or a node above it.
    bool isAltered(std::size_t occurrence) const {
        std::size_t transform = occurrence == noIndex ? noIndex : bodyAt(occurrence).transform;
        while (transform != noIndex && !alteredTransforms_.contains(transform))
            transform = def_->transforms[transform].parent;
        return transform != noIndex;
    }

    /// Nothing while it is no body.
    std::optional<BodyState> stateOf(std::size_t occurrence) const {
        if (occurrence == noIndex || def_->typeAt(bodyAt(occurrence), step_) == BodyType::None)
            return std::nullopt;
        return BodyState{def_->place(bodyAt(occurrence).transform, time_, *frame_).pose};
    }

private:
    const BodyDef& bodyAt(std::size_t occurrence) const { return def_->bodies[side_.playback->bodyOf[occurrence]]; }

    const ComparedWorld& side_;
    std::int64_t step_;
    double time_;
    std::shared_ptr<const WorldDef> def_;
    std::shared_ptr<const Frame> frame_;
    std::set<std::size_t> alteredTransforms_;
};

bool hasAlterations(const ComparedWorld& side, double time) {
    const WorldDef& def = *side.played().def;
    const auto scripts = scriptsAt(side.played(), def.timeOf(def.firstStepFrom(time)));
    return scripts && scripts->alterations;
}

/// Of the bodies that scripts have moved or destroyed, which no frame holds.
std::optional<Match> mostDifferentByScript(const ScriptedSide& own, const ScriptedSide& other,
                                           std::span<const Match> matches) {
    std::optional<Match> found;
    double widest = Comparison::tolerance;
    for (const Match& body : matches) {
        if (!own.isAltered(body.own) && !other.isAltered(body.other))
            continue;
        if (const double gap = gapBetween(own.stateOf(body.own), other.stateOf(body.other)); gap > widest) {
            widest = gap;
            found = body;
        }
    }
    return found;
}

bool haveSameShape(const Collider& a, const Collider& b) {
    const auto isSame = [](const ColliderPart& x, const ColliderPart& y) {
        return x.shape.mesh->key() == y.shape.mesh->key() && gapBetween(x.pose, y.pose) < visibleGap &&
               distance(x.shape.meshScale, y.shape.meshScale) < visibleGap;
    };
    return &a == &b || std::ranges::equal(a.parts, b.parts, isSame);
}

} // namespace

std::shared_ptr<const Playback> idleCopy(const Playback& playback) {
    auto copy = std::make_shared<Playback>(playback);
    for (PlayedWorld& world : copy->worlds)
        if (world.run)
            world.run = world.run->idleCopy();
    return copy;
}

std::vector<std::size_t> changedWorlds(const Playback& now, const Playback& before) {
    std::map<WorldId, const PlayedWorld*> earlier;
    for (const PlayedWorld& world : before.worlds)
        earlier.emplace(world.id, &world);
    std::vector<std::size_t> changed;
    for (std::size_t index = 0; index < now.worlds.size(); ++index) {
        const PlayedWorld& world = now.worlds[index];
        const auto was = earlier.find(world.id);
        if (was != earlier.end() && was->second->key != world.key && (world.run || was->second->run))
            changed.push_back(index);
    }
    return changed;
}

Comparison::Comparison(ComparedWorld own, ComparedWorld other)
    : own_(std::move(own)), other_(std::move(other)), matches_(matchBodies(own_, other_)) {
    for (const Match& body : matches_) {
        const Slots pair{body, slotOf(own_, body.own), slotOf(other_, body.other)};
        hasSameSlots_ = hasSameSlots_ && pair.own == pair.other;
        if (pair.own != noIndex || pair.other != noIndex)
            simulated_.push_back(pair);
    }
}

std::string Comparison::pathOf(const Match& body) const {
    return body.own != noIndex ? own_.playback->pathOf(body.own) : other_.playback->pathOf(body.other);
}

bool Comparison::search(double until, std::size_t effort) {
    const WorldDef& def = *own_.played().def;
    std::pair<std::shared_ptr<const StoredFrame>, std::shared_ptr<const StoredFrame>> alike;
    for (std::size_t spent = 0; !difference_ && nextStep_ <= def.firstStepFrom(until); ++spent) {
        if (spent >= effort)
            return true;
        const double time = def.timeOf(nextStep_);
        const std::int64_t otherStep = other_.played().def->firstStepFrom(time);
        const std::pair frames(storedFrameOf(own_.played(), nextStep_), storedFrameOf(other_.played(), otherStep));
        if ((own_.played().run && !frames.first) || (other_.played().run && !frames.second))
            break;
        if (hasAlterations(own_, time) || hasAlterations(other_, time)) {
            spent += matches_.size();
            if (const auto body = mostDifferentByScript({own_, time}, {other_, time}, matches_)) {
                difference_ = {nextStep_, time, *body};
                break;
            }
        }
        // A resumed run shares its early frames with the one that it resumes, and steps at rest share theirs.
        if (frames != alike && !(hasSameSlots_ && frames.first == frames.second)) {
            spent += simulated_.size();
            if (const auto body =
                    mostDifferent(*frameOf(own_.played(), nextStep_), *frameOf(other_.played(), otherStep))) {
                difference_ = {nextStep_, time, *body};
                break;
            }
        }
        alike = frames;
        ++nextStep_;
    }
    return false;
}

double Comparison::alikeUntil() const {
    return own_.played().def->timeOf(std::max(nextStep_ - 1, std::int64_t{0}));
}

std::optional<Match> Comparison::mostDifferent(const Frame& own, const Frame& other) const {
    static const std::optional<BodyState> none;
    std::optional<Match> found;
    double widest = tolerance;
    for (const Slots& pair : simulated_) {
        const double gap = gapBetween(pair.own < own.size() ? own[pair.own] : none,
                                      pair.other < other.size() ? other[pair.other] : none);
        if (gap > widest) {
            widest = gap;
            found = pair.body;
        }
    }
    return found;
}

Pose Comparison::ownFromOther(const Moment& own, const Moment& other) const {
    return own.tableau.placementOf(own_.played().root).pose *
           other.tableau.placementOf(other_.played().root).pose.inverse();
}

std::vector<Match> Comparison::differingBodies(const Moment& own, const Moment& other) const {
    const Pose shift = ownFromOther(own, other);
    const auto differs = [&](const Match& body, const Collider& was) {
        if (body.own == noIndex || !own.tableau.appearances[body.own].exists)
            return true;
        const Collider* now = own.colliderOf(body.own);
        return (now && !haveSameShape(*now, was)) ||
               gapBetween(own.tableau.placements[body.own].pose, shift * other.tableau.placements[body.other].pose) >
                   visibleGap;
    };
    std::vector<Match> differing;
    for (const Match& body : matches_)
        if (const Collider* was = other.colliderOf(body.other); was && !was->voxels && differs(body, *was))
            differing.push_back(body);
    return differing;
}

} // namespace orrery
