#include "editor/diagnosis/verify_job.h"

#include "engine/core/text.h"
#include "engine/recording/verification.h"
#include "viewer/background_jobs.h"
#include "viewer/qt_text.h"
#include "viewer/viewport/go_to.h"

namespace orrery {
namespace {

/// What one world did.
struct WorldVerdict {
    std::size_t world = 0;
    Verification verification;

    std::int64_t steps() const { return std::max<std::int64_t>(std::ssize(verification.hashes) - 1, 0); }
    bool differsWhenResumed() const {
        return verification.resumed &&
               (!verification.repeated || verification.resumed->step < verification.repeated->step);
    }
    const std::optional<Divergence>& firstDivergence() const {
        return differsWhenResumed() ? verification.resumed : verification.repeated;
    }
};

Notice::Choice showing(Viewport& viewport, double time, const Path& path) {
    return {"Show", [&viewport, time, path] {
                viewport.workspace().selection().set({path});
                goTo(viewport, {time, viewport.workspace().selectedOccurrences()});
            }};
}

Notice noticeOfVerdicts(const std::vector<WorldVerdict>& verdicts, const Playback& playback, Viewport& viewport) {
    Notice notice{.kind = Notice::Kind::Error};
    QStringList lines;
    std::int64_t steps = 0;
    for (const WorldVerdict& verdict : verdicts) {
        const PlayedWorld& world = playback.worlds[verdict.world];
        const std::string name = playback.nameOf(verdict.world);
        steps += verdict.steps();
        if (const auto& divergence = verdict.firstDivergence()) {
            const std::size_t body = divergence->body == noIndex ? noIndex : world.bodies[divergence->body];
            const double time = world.def->timeOf(divergence->step);
            lines << toQt(fmt::format("World {} differs when it is {}, from step {} ({} s), {}.", name,
                                      verdict.differsWhenResumed() ? "resumed" : "run again", divergence->step,
                                      formatNumber(time),
                                      body == noIndex ? "where it stopped" : "first at " + playback.pathOf(body)));
            if (notice.choices.empty())
                notice.choices = {showing(viewport, time, playback.occurrences().pathOf(body))};
        } else if (const auto& stop = verdict.verification.stop) {
            lines << toSentence(
                fmt::format("world {} repeats, but stops after step {}: {}", name, verdict.steps(), *stop));
        }
    }
    if (lines.isEmpty())
        return {.text = toQt(fmt::format("Verified: {} of {} came out the same again, bit for bit.",
                                         formatCount(static_cast<std::size_t>(steps), "step", "steps"),
                                         formatCount(verdicts.size(), "world", "worlds")))};
    constexpr qsizetype mostLines = 4;
    notice.text = lines.mid(0, mostLines).join('\n');
    if (lines.size() > mostLines)
        notice.text += QString("\nAnd %1 more.").arg(lines.size() - mostLines);
    return notice;
}

} // namespace

void verifyScene(FeatureHost& host) {
    const auto playback = host.workspace.playback();
    const auto verdicts = std::make_shared<std::vector<WorldVerdict>>();
    bool hasCaptures = false;
    for (std::size_t index = 0; index < playback->worlds.size(); ++index) {
        const PlayedWorld& world = playback->worlds[index];
        hasCaptures |= world.def->isCaptured();
        if (!world.bodies.empty() && !world.def->isCaptured())
            verdicts->push_back({index});
    }
    if (verdicts->empty())
        return host.notices.post(
            verifyTopic, {Notice::Kind::Warning,
                          hasCaptures ? "A capture cannot be run again, so it cannot be verified; fork it first."
                                      : "The scene has no bodies to simulate."});

    const auto work = [playback, verdicts,
                       until = host.workspace.playhead().duration()](const Progress& progress) -> Status {
        const double share = 1 / static_cast<double>(verdicts->size());
        for (double done = 0; WorldVerdict & verdict : *verdicts) {
            auto verification = verify(playback->worlds[verdict.world].def, until, progress.part(done, done + share));
            ORRERY_TRY(verification);
            verdict.verification = *std::move(verification);
            done += share;
        }
        return {};
    };
    const auto tell = [&host, playback, verdicts](const Status& status) {
        if (status)
            host.notices.post(verifyTopic, noticeOfVerdicts(*verdicts, *playback, host.viewport));
    };
    host.jobs.start({.topic = verifyTopic, .title = "Running every world again", .work = work, .then = tell});
}

} // namespace orrery
