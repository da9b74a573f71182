#include "engine/why/explanation.h"

#include "engine/analysis/findings.h"
#include "engine/core/text.h"
#include "engine/plan/body_parts.h"
#include "engine/playback/script_effects.h"
#include "engine/playback/waiting.h"
#include "engine/why/tracer.h"
#include "engine/why/words.h"

namespace orrery {
namespace {

/// Keeps the impetus of one body's last motion that could be seen.
class MotionWatch {
public:
    void follow(const Movement& own, const std::shared_ptr<Impetus>& current, std::int64_t step, double seconds) {
        if (own.type == BodyType::None)
            return;
        lastStep = step;
        type = own.type;
        speed = length(own.to.velocity);
        spin = length(own.to.angularVelocity);
        if (own.isNew)
            anchor_ = own.to.pose;
        const bool isFast =
            speed + spin * own.size / 2 > own.usualSpeed() / 100 || own.travel / seconds > own.usualSpeed() / 100;
        if (!isFast && !own.isReshaped && travelBetween(*own.collider, anchor_, own.to.pose) <= own.size / 500)
            return;
        anchor_ = own.to.pose;
        movedAt = step;
        impetus = current ? current : impetus;
    }

    std::shared_ptr<Impetus> impetus;
    std::int64_t lastStep = -1; // At which it exists. The next three are of that.
    BodyType type = BodyType::None;
    double speed = 0;
    double spin = 0;
    std::int64_t movedAt = -1;

private:
    Pose anchor_;
};

std::string stateOf(const MotionWatch& watch, const WorldDef& def) {
    const std::string when = formatNumber(def.timeOf(watch.lastStep), 3);
    if (watch.movedAt < 0)
        return watch.type == BodyType::Static ? "is static, and does not move"
                                              : fmt::format("has not moved by {} s", when);
    std::string state = fmt::format("is at rest at {} s, since {} s", when, formatNumber(def.timeOf(watch.movedAt), 3));
    if (watch.speed > 1e-4)
        state = fmt::format("moves at {} at {} s", formatAmount(watch.speed, "m/s"), when);
    else if (watch.spin > 1e-3)
        state = fmt::format("turns at {}°/s at {} s", formatNumber(glm::degrees(watch.spin), 1), when);
    else if (watch.movedAt == watch.lastStep)
        state = fmt::format("is being moved at {} s", when);
    return watch.impetus ? state : state + ", and nothing that is recorded has moved it";
}

std::vector<Explanation::Link> linksOf(const Impetus& last, const Playback& playback, const PlayedWorld& world,
                                       std::int64_t end) {
    const WorldDef& def = *world.def;
    const Recording& recording = world.run->recording();
    const auto colliders = recording.colliders();
    std::vector<Explanation::Link> links;
    for (const Impetus* one = &last; one; one = one->parent.get()) {
        Explanation::Link link{.kind = one->kind,
                               .time = def.timeOf(one->step),
                               .until = def.timeOf(one->lastStep),
                               .from = placeOf(playback, one->from),
                               .to = placeOf(playback, one->to),
                               .joint = placeOf(playback, one->through),
                               .line = one->line,
                               .impulse = one->impulse,
                               .point = one->point};
        double speed = 0;
        if (one->body != noIndex) {
            const BodyDef& body = def.bodies[one->body];
            for (const std::int64_t step : sampledSteps(one->step, std::max(end, one->step)))
                if (body.life.contains(step))
                    link.trail.push_back(
                        recordedPose(world, one->body, step).apply((*colliders)[one->body]->mass.centre));
            if (body.slot != noIndex)
                speed = length(recording.stateAt(one->step, body.slot).value_or(BodyState()).velocity);
        }
        link.text = wordsFor(link, !one->parent, speed);
        Explanation::Link named = link;
        for (Problem::Place* place : {&named.from, &named.to, &named.joint})
            place->name = place->path.empty() ? "" : playback.scene().node(place->path.back()).name;
        link.briefText = wordsFor(named, !one->parent, speed);
        links.push_back(std::move(link));
        end = one->step;
    }
    std::ranges::reverse(links);
    return links;
}

} // namespace

std::vector<std::int64_t> sampledSteps(std::int64_t first, std::int64_t last) {
    const std::int64_t count = std::min<std::int64_t>(last - first, 64);
    std::vector<std::int64_t> steps{first};
    for (std::int64_t index = 1; index <= count; ++index)
        steps.push_back(first + (last - first) * index / count);
    return steps;
}

Pose recordedPose(const PlayedWorld& world, std::size_t body, std::int64_t step) {
    const Recording& recording = world.run->recording();
    const BodyDef& def = world.def->bodies[body];
    if (const auto state = def.slot == noIndex ? std::nullopt : recording.stateAt(step, def.slot))
        return state->pose;
    const double time = world.def->timeOf(step);
    return defAt(world, time)->place(def.transform, time, *recording.frame(step)).pose;
}

std::size_t bodyMeantBy(const Playback& playback, std::size_t occurrence) {
    if (occurrence == noIndex || playback.bodyDefOf(occurrence))
        return occurrence;
    if (const auto found = playback.findJoint(occurrence)) {
        const PlayedWorld& world = playback.worlds[found->first];
        const WorldJoint& joint = world.def->joints[found->second];
        return world
            .bodies[joint.b == noIndex || world.def->bodies[joint.a].isEver(BodyType::Dynamic) ? joint.a : joint.b];
    }
    const std::size_t body = coveringBody(playback.occurrences(), occurrence);
    return body != noIndex && playback.bodyDefOf(body) ? body : noIndex;
}

std::optional<std::pair<Path, double>> questionAbout(const Playback& playback, const Problem& problem) {
    const std::size_t meant = bodyMeantBy(playback, playback.occurrences().find(problem.node.path));
    if (meant == noIndex || !problem.time || problem.kind == ProblemKind::ScriptError)
        return std::nullopt;
    const PlayedWorld& world = playback.worlds[playback.worldOf(meant)];
    const std::int64_t first = world.def->firstStepFrom(*problem.time);
    // What starts inside another shows it a step later.
    const double time = problem.worstTime.value_or(world.def->timeOf(first + 1));
    const std::int64_t worst = world.def->firstStepFrom(time);
    const std::size_t presser = playback.occurrences().find(problem.other.path);
    const BodyDef* other = presser == noIndex ? nullptr : playback.bodyDefOf(presser);
    const bool isPressed = problem.kind == ProblemKind::Crushing || problem.kind == ProblemKind::Penetration;
    if (!isPressed || !other || other->properties.type == BodyType::Static || worst > world.run->recording().lastStep())
        return std::pair(problem.node.path, time);

    // Of a body that is pinned, the cause is that of what presses on it.
    const std::size_t body = playback.bodyOf[meant];
    const Collider& collider = *(*world.run->recording().colliders())[body];
    const double way = travelBetween(collider, recordedPose(world, body, first), recordedPose(world, body, worst));
    return std::pair(way > collider.bounds.radius() / 50 ? problem.node.path : problem.other.path, time);
}

Result<Explanation> explainMotion(const Playback& playback, std::size_t occurrence, double time,
                                  const Progress& progress) {
    const std::size_t meant = bodyMeantBy(playback, occurrence);
    if (meant == noIndex)
        return fail("{} is not a body, a part of one or a joint, so physics does not move it",
                    playback.pathOf(occurrence));
    const std::size_t index = playback.worldOf(meant);
    const std::size_t body = playback.bodyOf[meant];
    const PlayedWorld& world = playback.worlds[index];
    const WorldDef& def = *world.def;
    ORRERY_TRY(awaitSettled(playback, time, progress.part(0, 0.3)));
    const std::int64_t asked = def.firstStepFrom(time);
    const std::int64_t last = std::min(asked, world.run->recording().lastStep());
    if (const auto failure = playback.failureOf(index); failure && last < 0)
        return fail(*failure);

    Tracer tracer(playback, index);
    MotionWatch watch;
    while (tracer.step() < last && (watch.lastStep < 0 || watch.lastStep == tracer.step())) {
        ORRERY_TRY(progress.reach(0.3 + 0.7 * static_cast<double>(tracer.step() + 1) / static_cast<double>(last + 1),
                                  "Tracing"));
        tracer.next();
        watch.follow(tracer.movementOf(body), tracer.impetusOf(body), tracer.step(), 1 / def.rateAt(tracer.step()));
    }
    Explanation explanation{.body = placeOf(playback, meant), .world = world.id, .time = def.timeOf(watch.lastStep)};
    if (watch.lastStep < 0)
        return fail("{} does not exist yet at {} s", explanation.body.name, formatNumber(def.timeOf(last)));
    explanation.state = explanation.body.name + ' ' + stateOf(watch, def);
    if (watch.lastStep < last && def.bodies[body].life.contains(watch.lastStep + 1))
        explanation.state += def.isCaptured() ? ", and then its state is not finite" : ", and then is no body";
    else if (watch.lastStep < last)
        explanation.state += ", and then despawns";
    else if (last < asked)
        explanation.state += ", where its world stops";
    else if (def.isCaptured() && time > def.timeOf(last) + 1e-6)
        explanation.state += ", where the capture ends";
    if (watch.impetus) {
        explanation.links = linksOf(*watch.impetus, playback, world, watch.lastStep);
        explanation.cause = watch.impetus->firstCause();
    }
    return explanation;
}

} // namespace orrery
