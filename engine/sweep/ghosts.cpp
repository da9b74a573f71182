#include "engine/sweep/ghosts.h"

namespace orrery {
namespace {

constexpr std::size_t mostGhostSamples = 1'000'000;
constexpr std::size_t mostSamplesOfAGhost = 240;

/// Occurrences.
std::vector<std::size_t> ghostBodiesOf(const Sweep& sweep, const Timeline& timeline) {
    const Occurrences& occurrences = timeline.occurrences();
    std::vector<std::size_t> subjects;
    for (const Measure& measure : sweep.measures())
        if (measure.field && !measure.field->path.empty())
            subjects.push_back(occurrences.find(measure.field->path));
    std::vector<std::size_t> moving;
    std::vector<std::size_t> measured;
    for (const std::size_t actor : timeline.actors()) {
        const auto isRelated = [&](std::size_t subject) {
            return std::max(actor, subject) < occurrences[std::min(actor, subject)].end;
        };
        if (!occurrences[actor].node->isSimulated())
            continue;
        moving.push_back(actor);
        if (std::ranges::any_of(subjects, isRelated))
            measured.push_back(actor);
    }
    std::vector<std::size_t>& bodies = measured.empty() ? moving : measured;
    bodies.resize(std::min(bodies.size(), std::max<std::size_t>(mostTrialGhosts / sweep.size(), 1)));
    return bodies;
}

} // namespace

std::optional<Pose> TrialGhost::poseAt(double share) const {
    const double place = std::clamp(share, 0.0, 1.0) * static_cast<double>(samples.size() - 1);
    const Sample& from = samples[static_cast<std::size_t>(place)];
    const Sample& to = samples[static_cast<std::size_t>(std::ceil(place))];
    if (!from.exists || !to.exists)
        return std::nullopt;
    const double between = place - std::floor(place);
    const Vec4 start(from.rotation);
    const Vec4 end = Vec4(to.rotation) * (dot(from.rotation, to.rotation) < 0 ? -1.0 : 1.0);
    return Pose{mix(from.position, to.position, between), quatFromComponents(normalize(mix(start, end, between)))};
}

std::vector<double> ghostTimesOf(const Sweep& sweep) {
    const std::size_t ghosts = sweep.size() * std::max<std::size_t>(ghostBodiesOf(sweep, sweep.timeline()).size(), 1);
    const std::size_t stretches = std::clamp<std::size_t>(mostGhostSamples / ghosts, 1, mostSamplesOfAGhost);
    std::vector<double> times;
    for (std::size_t index = 0; index <= stretches; ++index)
        times.push_back(static_cast<double>(index) / static_cast<double>(stretches) * sweep.request().time);
    return times;
}

std::vector<TrialGhost> ghostsOf(const Sweep& sweep, const std::shared_ptr<const Playback>& playback) {
    const std::vector<std::size_t> bodies = ghostBodiesOf(sweep, *playback->timeline);
    if (bodies.empty())
        return {};
    std::vector<TrialGhost> ghosts(bodies.size());
    for (const double time : ghostTimesOf(sweep)) {
        const Moment moment = Moment::of(playback, time);
        for (std::size_t index = 0; index < bodies.size(); ++index) {
            const std::size_t body = bodies[index];
            const WorldMoment& world = moment.worlds[playback->worldOf(body)];
            const Pose& pose = moment.tableau.placements[body].pose;
            const bool exists = world.ready && moment.colliderOf(body);
            ghosts[index].samples.push_back({pose.position, Vec4f(componentsOf(pose.rotation)), exists});
            if (exists)
                ghosts[index].collider = (*world.colliders)[playback->bodyOf[body]];
        }
    }
    for (std::size_t index = 0; index < bodies.size(); ++index)
        ghosts[index].path = playback->occurrences().pathOf(bodies[index]);
    return ghosts;
}

} // namespace orrery
