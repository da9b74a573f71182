#include "engine/shrink/ties.h"

#include "engine/playback/queries/query.h"

#include <set>

namespace orrery::shrinking {

Ties::Ties(std::shared_ptr<const Playback> playback, double until)
    : playback_(std::move(playback)), until_(until), ties_(occurrences().size()) {
    for (const PlayedWorld& world : playback_->worlds) {
        for (const std::size_t body : world.bodies) {
            (moves(body) ? movers_ : scenery_).push_back(body);
            if (const std::size_t parent = bodyAround(occurrences()[body].parent); parent != noIndex)
                tie(body, {parent});
        }
        for (const WorldJoint& joint : world.def->joints)
            if (joint.b != noIndex)
                tie(world.bodies[joint.a], {world.bodies[joint.b]});
        if (world.run)
            addContacts(world);
    }
}

std::size_t Ties::bodyAround(std::size_t occurrence) const {
    while (occurrence != noIndex && playback_->bodyOf[occurrence] == noIndex)
        occurrence = occurrences()[occurrence].parent;
    return occurrence;
}

void Ties::tie(std::size_t body, const Tie& to) {
    ties_[body].push_back(to);
    ties_[to.other].push_back({body, to.begin, to.end, to.isContact});
}

void Ties::addContacts(const PlayedWorld& world) {
    const Recording& recording = world.run->recording();
    std::map<std::pair<std::size_t, std::size_t>, double> since;
    for (const Event& event : recording.events(0, std::min(world.def->firstStepFrom(until_), recording.lastStep()))) {
        const double time = std::min(world.def->timeOf(event.step), until_);
        if (event.type == EventType::ContactBegin || event.type == EventType::TriggerEnter)
            since.try_emplace({event.a, event.b}, time);
        else if (event.type == EventType::JointBreak)
            continue;
        else if (const auto begun = since.extract({event.a, event.b}))
            tie(world.bodies[event.a], {world.bodies[event.b], begun.mapped(), time, true});
    }
    for (const auto& [pair, begin] : since)
        tie(world.bodies[pair.first], {world.bodies[pair.second], begin, infinity, true});
}

Ties::Bodies Ties::bodiesAt(const Path& path) const {
    const std::size_t occurrence = occurrences().find(path);
    if (const auto place = playback_->findJoint(occurrence)) {
        const PlayedWorld& world = playback_->worlds[place->first];
        const WorldJoint& joint = world.def->joints[place->second];
        return joint.b == noIndex ? Bodies{world.bodies[joint.a]}
                                  : Bodies{world.bodies[joint.a], world.bodies[joint.b]};
    }
    const std::size_t body = bodyAround(occurrence);
    return body == noIndex ? Bodies() : Bodies{body};
}

std::vector<Ties::Bodies> Ties::ringsAround(const Bodies& bodies) const {
    std::vector<double> mattersUntil(ties_.size(), -1);
    for (const std::size_t body : bodies)
        mattersUntil[body] = until_;
    std::vector<Bodies> rings{bodies};
    for (std::set<std::size_t> raised(bodies.begin(), bodies.end()); !raised.empty();) {
        Bodies ring;
        for (const std::size_t body : std::exchange(raised, {})) {
            for (const Tie& tie : ties_[body]) {
                const double last = std::min(tie.end, mattersUntil[body]);
                if (!moves(tie.other) || tie.begin > last || last <= mattersUntil[tie.other])
                    continue;
                if (std::exchange(mattersUntil[tie.other], last) < 0)
                    ring.push_back(tie.other);
                raised.insert(tie.other);
            }
        }
        if (!ring.empty())
            rings.push_back(std::move(ring));
    }
    return rings;
}

Ties::Bodies Ties::spread(Bodies bodies, bool overContacts, std::vector<bool>& isTaken) const {
    for (const std::size_t body : bodies)
        isTaken[body] = true;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        for (const Tie& tie : ties_[bodies[index]]) {
            if (isTaken[tie.other] || !moves(tie.other) || (tie.isContact && !overContacts))
                continue;
            isTaken[tie.other] = true;
            bodies.push_back(tie.other);
        }
    }
    return bodies;
}

Ties::Bodies Ties::assemblyOf(const Bodies& bodies) const {
    std::vector<bool> isTaken(ties_.size());
    return spread(bodies, false, isTaken);
}

std::vector<Ties::Bodies> Ties::islands() const {
    std::vector<bool> isTaken(ties_.size());
    std::vector<Bodies> islands;
    for (const std::size_t body : movers_)
        if (!isTaken[body])
            islands.push_back(spread({body}, true, isTaken));
    return islands;
}

Ties::Bodies Ties::sceneryTouchedBy(std::size_t body) const {
    std::set<std::size_t> touched;
    for (const Tie& tie : ties_[body])
        if (!moves(tie.other))
            touched.insert(tie.other);
    return {touched.begin(), touched.end()};
}

Ties::Bodies Ties::sceneryCrossedBy(std::size_t body) const {
    constexpr double stretchesPerSecond = 30;
    constexpr double mostStretches = 300;
    const double stretches = std::min(std::ceil(until_ * stretchesPerSecond), mostStretches);
    std::set<std::size_t> crossed;
    Vec3 from = Moment::of(playback_, 0.0).tableau.placements[body].pose.position;
    for (int stretch = 1; stretch <= stretches; ++stretch) {
        const Moment moment = Moment::of(playback_, until_ * stretch / stretches);
        const Vec3 to = moment.tableau.placements[body].pose.position;
        const Query line{.kind = QueryKind::LinecastAll, .origin = std::exchange(from, to), .end = to};
        if (const auto result = runQuery(moment, line, noIndex, Explain::No))
            for (const Hit& hit : result->hits)
                if (!moves(hit.target) && playback_->worldOf(hit.target) == playback_->worldOf(body))
                    crossed.insert(hit.target);
    }
    return {crossed.begin(), crossed.end()};
}

} // namespace orrery::shrinking
