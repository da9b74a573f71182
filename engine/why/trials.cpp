#include "engine/why/trials.h"

#include "engine/analysis/findings.h"
#include "engine/analysis/world_walk.h"
#include "engine/core/text.h"
#include "engine/physics/backends/backends.h"
#include "engine/why/variants.h"
#include "engine/why/words.h"
#include "engine/world/scripts/scripted_world.h"

#include <utility>

namespace orrery {
namespace {

constexpr std::uint32_t nudgeCount = 3;

/// Where one body is at some steps, or why that is not known.
struct Course {
    std::vector<std::optional<Pose>> poses;
    std::optional<std::string> stop;
};

std::string titleOf(const Explanation::Link& cause) {
    using enum Influence;
    const Influence kind = cause.kind;
    if (nameOf(kind) == "script")
        return "without " + (cause.line > 0 ? fmt::format("line {}", cause.line) : scriptLineOf(cause));
    for (const auto& [named, title] :
         {std::pair(StartingVelocity, "without that velocity"), std::pair(Spawn, "without that spawn"),
          std::pair(Push, "without that push"), std::pair(Keys, "without those keys"),
          std::pair(TypeKey, "without that key"), std::pair(Walk, "without that walk"),
          std::pair(Gravity, "without that weight"), std::pair(Wind, "without that wind"),
          std::pair(FieldGravity, "without that field"), std::pair(Motor, "with that joint held still"),
          std::pair(Spring, "without that spring"), std::pair(Overlap, "if those two do not collide")})
        if (kind == named)
            return title;
    return "if that goes on holding";
}

class TrialRunner {
public:
    TrialRunner(const Playback& playback, const Explanation& explanation)
        : explanation_(explanation), world_(playback.worlds[playback.findWorld(explanation.world)]),
          body_(playback.bodyOf[playback.occurrences().find(explanation.body.path)]),
          colliders_(world_.run->recording().colliders()), collider_(*(*colliders_)[body_]) {
        const std::int64_t last = def().firstStepFrom(explanation.time);
        const std::int64_t begun = def().firstStepFrom(explanation.links.back().time) - 1;
        steps_ = sampledSteps(std::min(std::max(begun, def().bodies[body_].life.first), last), last);
        for (const std::int64_t step : steps_) {
            const Pose& pose = poses_.emplace_back(recordedPose(world_, body_, step));
            reach_ = std::max(reach_, travelBetween(collider_, poses_.front(), pose));
            slide_ = std::max(slide_, distance(centreAt(poses_.front()), centreAt(pose)));
        }
    }

    const WorldDef& def() const { return *world_.def; }
    const Colliders& colliders() const { return *colliders_; }

    Result<Trial> run(Trial trial, WorldDef changed, const Progress& progress) const {
        Course course;
        try {
            ORRERY_TRY(follow(trial.kind, std::make_shared<const WorldDef>(std::move(changed)), course, progress));
        } catch (const std::runtime_error& error) {
            course.stop = error.what();
        }
        judge(trial, course);
        return trial;
    }

private:
    Vec3 centreAt(const Pose& pose) const { return pose.apply(collider_.mass.centre); }

    /// How a ball has turned on its way is no part of where it went.
    double apart(const Pose& one, const Pose& other) const {
        const double size = collider_.bounds.isEmpty() ? 0 : collider_.bounds.radius();
        return slide_ > std::min(reach_ / 4, size) ? distance(centreAt(one), centreAt(other))
                                                   : travelBetween(collider_, one, other);
    }

    Status follow(Trial::Kind kind, const std::shared_ptr<const WorldDef>& changed, Course& course,
                  const Progress& progress) const {
        auto colliders = colliders_;
        if (kind == Trial::Kind::Backend) {
            Colliders cooked;
            for (const BodyDef& body : changed->bodies)
                cooked.push_back(cook(body.collider));
            colliders = std::make_shared<const Colliders>(std::move(cooked));
        }
        Stepper stepper(changed, colliders);
        std::optional<ScriptedWorld> scripts;
        if (changed->scripting)
            scripts.emplace(stepper);
        if (const Impetus& cause = explanation_.cause; kind == Trial::Kind::Without && nameOf(cause.kind) == "script")
            scripts->isMuted = [&](const CommandOrigin& origin) {
                return origin.member == cause.source && origin.line == cause.line && stepper.state().step >= cause.step;
            };
        const std::int64_t stride = kind == Trial::Kind::HalfStep ? 2 : 1;
        for (const std::int64_t step : steps_) {
            while (stepper.state().step < step * stride) {
                ORRERY_TRY(progress.reach(static_cast<double>(stepper.state().step) /
                                              static_cast<double>(steps_.back() * stride),
                                          "Running it again"));
                if (const auto given = scripts ? scripts->runScripts() : nullptr; given && given->error)
                    course.stop = given->error->message;
                else if (const auto fault = stepper.step())
                    course.stop = fault->cause;
                if (course.stop)
                    return {};
            }
            const Presence& found = stepper.state().bodies[body_];
            course.poses.push_back(found.type == BodyType::None ? std::nullopt : std::optional(found.pose));
        }
        return {};
    }

    void judge(Trial& trial, const Course& course) const {
        using enum Trial::Outcome;
        if (course.stop || !course.poses.back()) {
            trial.outcome = course.stop ? Stopped : Absent;
            trial.text = course.stop ? "the world stops: " + *course.stop : "it is not there";
            return;
        }
        double reach = 0;
        double furthest = 0;
        const Pose start = **std::ranges::find_if(course.poses, &std::optional<Pose>::has_value);
        for (std::size_t index = 0; index < poses_.size(); ++index) {
            if (const auto& pose = course.poses[index]) {
                reach = std::max(reach, travelBetween(collider_, start, *pose));
                furthest = std::max(furthest, travelBetween(collider_, poses_[index], *pose));
            }
        }
        trial.distance = apart(poses_.back(), *course.poses.back());
        const std::string away = formatLength(trial.distance);
        if (trial.kind == Trial::Kind::Without) {
            trial.outcome = reach < reach_ / 10 ? Stays : furthest > reach_ / 10 ? Differs : Same;
            trial.text = trial.outcome == Stays ? "it stays where it is"
                         : trial.outcome == Same
                             ? "it moves much the same, so something else is enough"
                             : fmt::format("it moves differently, by up to {}", formatLength(furthest));
            return;
        }
        double way = 0;
        for (const Pose& pose : poses_)
            way = std::max(way, apart(poses_.front(), pose));
        const double least = collider_.bounds.isEmpty() ? 0.001 : collider_.bounds.radius() / 100;
        trial.outcome = trial.distance <= std::max(way / 10, least) ? Same : Differs;
        trial.text = trial.outcome == Differs ? fmt::format("it ends {} away", away)
                     : trial.distance < 5e-5  ? "it ends in the same place"
                                              : fmt::format("it ends within {}", away);
    }

    const Explanation& explanation_;
    const PlayedWorld& world_;
    std::size_t body_;
    std::shared_ptr<const Colliders> colliders_;
    const Collider& collider_;
    std::vector<std::int64_t> steps_; // From just before the last link.
    std::vector<Pose> poses_;
    double reach_ = 0; // The furthest that any point of the body gets from where it was at first.
    double slide_ = 0; // The same for its centre.
};

std::optional<Backend> otherBackend(const WorldDef& def) {
    const Backends backends = Backends::discover();
    Warnings unused;
    for (const std::string& name : backends.names(def.isFlat))
        if (name != def.backend.name)
            return backends.choose(name, {}, unused, def.isFlat);
    return std::nullopt;
}

} // namespace

std::string_view nameOf(Trial::Kind kind) {
    return std::array{"without_cause", "nudged", "half_step", "other_backend"}[static_cast<std::size_t>(kind)];
}

std::string_view nameOf(Trial::Outcome outcome) {
    return std::array{"same", "differs", "stays", "absent", "stopped"}[static_cast<std::size_t>(outcome)];
}

std::optional<bool> isConfirmed(std::span<const Trial> trials) {
    return trials.empty() ? std::nullopt : trials.front().passes();
}

std::optional<bool> isRobust(std::span<const Trial> trials) {
    if (trials.empty())
        return std::nullopt;
    return std::ranges::all_of(trials.subspan(1), [](const Trial& trial) { return trial.passes() == true; });
}

std::string_view verdictBefore(const Trial& trial, std::span<const Trial> trials) {
    if (trial.kind == Trial::Kind::Without)
        return isConfirmed(trials) == true ? "Confirmed" : "Not confirmed";
    if (trial.kind == Trial::Kind::Nudged)
        return isRobust(trials) == true ? "Robust" : "Not robust";
    return {};
}

Result<std::vector<Trial>> runTrials(const Playback& playback, const Explanation& explanation,
                                     const Progress& progress) {
    using enum Trial::Kind;
    std::vector<Trial> trials;
    if (explanation.links.empty() || playback.worlds[playback.findWorld(explanation.world)].def->isCaptured())
        return trials;
    const TrialRunner runner(playback, explanation);
    const WorldDef& def = runner.def();
    double done = 0;
    const auto run = [&](Trial::Kind kind, std::string title, WorldDef changed) {
        constexpr double total = nudgeCount + 4;
        const double before = std::exchange(done, done + (kind == HalfStep ? 2 : 1));
        return runner
            .run({.kind = kind, .title = std::move(title)}, std::move(changed),
                 progress.part(before / total, done / total))
            .map([&](const Trial& trial) { trials.push_back(trial); });
    };
    ORRERY_TRY(run(Without, titleOf(explanation.links.front()), withoutCause(def, explanation.cause)));
    for (std::uint32_t seed = 1; seed <= nudgeCount; ++seed)
        ORRERY_TRY(run(Nudged, "with tiny nudges", nudged(def, runner.colliders(), seed)));
    trials[1] = std::ranges::max(std::span(trials).subspan(1), {},
                                 [](const Trial& trial) { return std::pair(trial.outcome, trial.distance); });
    trials.resize(2);
    ORRERY_TRY(run(HalfStep, "with half the step", withHalfTheStep(def)));
    if (const auto backend = otherBackend(def))
        ORRERY_TRY(run(Trial::Kind::Backend, "on " + backend->name, withBackend(def, *backend)));
    return trials;
}

} // namespace orrery
