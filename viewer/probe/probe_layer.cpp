#include "viewer/probe/probe_layer.h"

#include "viewer/probe/query_drawing.h"

namespace orrery {

ProbeLayer::ProbeLayer(Probe& probe) : probe_(probe) {
    connect(&probe, &Probe::changed, this, &ViewportLayer::repaintNeeded);
    connect(&probe.workspace(), &Workspace::momentChanged, this, [this] { pinned_.reset(); });
}

void ProbeLayer::paint(QPainter& painter, const Picture& picture) {
    const std::size_t current = probe_.pinned();
    for (const auto& [probe, query, result] : pinnedAnswers()) {
        const auto course = courseOf(query);
        if (!course || probe == current || !picture.shows(probe))
            continue;
        QueryDrawing(painter, picture, query, *course, result).drawInBrief();
    }

    const Query query = probe_.asked().query;
    const auto course = courseOf(query);
    if (!probe_.isAimed() || !course || (current != noIndex && !picture.moment->snapshot.appearances[current].visible))
        return;
    QueryDrawing(painter, picture, query, *course, probe_.result()).drawInFull(probe_.carrier());
}

const std::vector<ProbeLayer::Answer>& ProbeLayer::pinnedAnswers() {
    if (pinned_)
        return *pinned_;
    const auto moment = probe_.workspace().moment();
    std::vector<Answer> answers;
    for (const std::size_t probe : pinnedProbes(*moment->playback->timeline)) {
        const ProbeQuery asked = queryOfProbe(*moment, probe);
        answers.push_back({probe, asked.query, runQuery(*moment, asked.query, asked.world, Explain::No)});
    }
    return pinned_.emplace(std::move(answers));
}

} // namespace orrery
