#include "engine/shrink/checks.h"

#include "engine/analysis/problems.h"
#include "engine/playback/queries/quoting.h"
#include "engine/playback/waiting.h"
#include "engine/scene/attributes/settings.h"
#include "engine/script/authoring/rehearsal.h"
#include "engine/script/behaviours.h"
#include "engine/stage/stage.h"

namespace orrery::shrinking {
namespace {

/// An assertion that reads more nodes than this is a survey, which is about no single one of them.
constexpr std::size_t mostSubjects = 4;
/// A test that finds more by their paths does so in a loop.
constexpr std::size_t mostSpeltOut = 12;

Symptom symptomOf(const lua::Failure& failure, const Sightings& sightings, const Scene& scene) {
    Symptom symptom{.message = failure.describe(),
                    .gist = fmt::format("{}:{}: {}", failure.chunk, failure.line, gistOf(failure.cause())),
                    .seen = sightings.read,
                    .named = sightings.found,
                    .time = sightings.until,
                    .playback = sightings.playback};
    const auto isTheTestsOwn = [&](const Path& path) { return !scene.contains(path); };
    std::erase_if(symptom.seen, isTheTestsOwn);
    std::erase_if(symptom.named, isTheTestsOwn);
    for (const Path& path : symptom.seen)
        if (symptom.seen.size() <= mostSubjects ||
            (symptom.named.size() <= mostSpeltOut && symptom.named.contains(path)))
            symptom.subjects.push_back(path);
    if (symptom.seen.contains(sightings.lastRead))
        symptom.suspect = sightings.lastRead;
    return symptom;
}

/// The words of a problem that is measured only say how bad it is.
std::string gistOfProblem(const Problem& problem) {
    const bool isMeasured = problem.time && !problem.stopsItsWorld() && problem.kind != ProblemKind::EndlessFall;
    return isMeasured ? std::string(infoOf(problem.kind).name) : gistOf(problem.cause);
}

Symptom symptomOf(const Problem& problem, const std::shared_ptr<const Playback>& playback) {
    Symptom symptom{.message = problem.cause,
                    .gist = gistOfProblem(problem),
                    .time = problem.time.value_or(0),
                    .playback = playback};
    for (const Path& path : {problem.node.path, problem.other.path})
        if (!path.empty())
            symptom.subjects.push_back(path);
    symptom.seen = {symptom.subjects.begin(), symptom.subjects.end()};
    return symptom;
}

Result<ProblemList> problemsOn(Stage& stage, const Terms& terms) {
    constexpr std::chrono::milliseconds slice{20};
    const auto playback = stage.lock().playback();
    const double duration = playback->scene().settings().get(attr::duration);
    std::stop_source stop;
    const Progress progress{stop.get_token(), [&](double /*fraction*/, std::string_view /*activity*/) {
                                if (terms.isCancelled())
                                    stop.request_stop();
                            }};
    stage.request(duration);
    ORRERY_TRY(awaitSettled(*playback, duration, progress));
    ProblemScan scan(playback, duration);
    while (scan.advance(TimeLimit::after(slice)) != ScanProgress::Finished)
        ORRERY_TRY(progress.reach(0, {}));
    return scan.take();
}

} // namespace

Check checkOfScript(ScriptSession::Request test) {
    return {[test = std::move(test)](const Scene& scene, const Terms& terms) {
        ScriptSession::Request request = test;
        request.scene = scene;
        std::erase_if(request.selection, [&](const Path& path) { return !scene.contains(path); });
        return rehearse(request, terms.simulation, terms.isCancelled).map([&](const Rehearsal& run) {
            return run.failure ? std::optional(symptomOf(*run.failure, run.sightings, scene)) : std::nullopt;
        });
    }};
}

Check checkOfProblem(Problem problem) {
    const auto isIt = [wanted = std::move(problem)](const Problem& found) {
        return found.kind == wanted.kind && found.node.path == wanted.node.path &&
               found.other.path == wanted.other.path && gistOfProblem(found) == gistOfProblem(wanted);
    };
    const auto run = [isIt](const Scene& scene, const Terms& terms) -> Result<std::optional<Symptom>> {
        Stage stage(withLua(terms.simulation));
        ORRERY_TRY(stage.publish(scene));
        return problemsOn(stage, terms).map([&](const ProblemList& list) {
            const auto found = std::ranges::find_if(list.listed, isIt);
            return found == list.listed.end() ? std::nullopt
                                              : std::optional(symptomOf(*found, stage.lock().playback()));
        });
    };
    return {.run = run, .isSpecific = true};
}

std::string scriptOfProblem(const Problem& problem, const Scene& scene) {
    const Path& path = problem.node.path;
    return fmt::format(R"(local subject = {}
for _, problem in ipairs(Physics.Problems()) do
    assert(problem.kind ~= "{}" or problem.gameObject ~= subject, problem.cause)
end
)",
                       path.empty() ? "nil" : fmt::format("GameObject.Find({})", luaString(formatPath(scene, path))),
                       infoOf(problem.kind).name);
}

} // namespace orrery::shrinking
