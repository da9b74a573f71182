#include "editor/fork/forking.h"

#include "editor/files/read_warnings.h"
#include "engine/capture/compare/ghost.h"
#include "engine/core/text.h"
#include "viewer/background_jobs.h"
#include "viewer/qt_text.h"

#include <utility>

namespace orrery {

Forking::Forking(Document& document, BackgroundJobs& jobs, Notices& notices, GhostFile& ghost, QWidget& window)
    : document_(document), jobs_(jobs), notices_(notices), ghost_(ghost), window_(window) {
    connect(&document, &Document::stateChanged, this, &Forking::followHistory);
    connect(&document.workspace(), &Workspace::sceneReplaced, this, [this] {
        forkedAt_.reset();
        jobs_.cancel(topic);
        notices_.withdraw(topic);
    });
}

void Forking::forkAt(double time) {
    document_.settle();
    document_.workspace().playhead().setPlaying(false);
    const auto fork = std::make_shared<Fork>();
    jobs_.start({.topic = topic,
                 .title = "Forking",
                 .work =
                     [fork, playback = document_.workspace().playback(), time](const Progress& progress) {
                         return forkOf(*playback, time, progress).and_then([&](const Fork& made) {
                             *fork = made;
                             return progress.reach(1, "Forking");
                         });
                     },
                 .then =
                     [this, fork, time, revision = document_.revision()](const Status& status) {
                         if (!status || !holdsCapture(*document_.workspace().playback()))
                             return;
                         document_.settle();
                         if (document_.revision() == revision)
                             apply(*fork);
                         else
                             forkAt(time); // It lacks what was edited meanwhile.
                     }});
}

void Forking::apply(const Fork& fork) {
    const std::size_t top = ghostHolderOf(*document_.workspace().playback());
    ghost_.expect(document_.workspace().occurrences()[top].node->footage);
    forkedAt_ = fork.time;
    showsCapture_ = true;
    if (!document_.apply("Fork Here", fork.scene))
        return;
    const QString done = toQt(fmt::format("Forked at {} s.", formatNumber(fork.time)));
    if (fork.omissions.empty())
        notices_.post(topic, {.text = done + " Undo returns to the capture.", .fades = true});
    else
        notices_.post(topic, warningsNotice(done + " Not all could be carried over:", fork.omissions, window_));
}

/// The playhead stays on the moment of the fork as that is made, undone and redone.
void Forking::followHistory() {
    if (!forkedAt_)
        return;
    const bool showsCapture = holdsCapture(*document_.workspace().playback());
    if (std::exchange(showsCapture_, showsCapture) == showsCapture)
        return;
    Playhead& playhead = document_.workspace().playhead();
    playhead.setRange(std::nullopt);
    playhead.seek(showsCapture ? *forkedAt_ : 0);
    notices_.withdraw(topic);
}

} // namespace orrery
