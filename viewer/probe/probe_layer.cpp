#include "viewer/probe/probe_layer.h"

#include "viewer/probe/probe.h"
#include "viewer/probe/query_drawing.h"
#include "viewer/viewport/overlay_choice.h"

namespace orrery {

ProbeLayer::ProbeLayer(Probe& probe) : probe_(&probe) {
    connect(&probe, &Probe::changed, this, &ViewportLayer::repaintNeeded);
}

void ProbeLayer::paint(QPainter& painter, const Picture& picture) {
    const Moment& moment = *picture.moment;
    const std::optional<AimedProbe> focus = inFocus();
    for (const auto& [probe, query, result] : pinnedAnswers(picture.moment)) {
        const auto course = courseOf(query);
        if (!course || (focus && probe == focus->pinned) || !picture.shows(probe))
            continue;
        QueryDrawing(painter, picture, query, *course, result).drawInBrief();
    }

    if (!focus || (focus->pinned != noIndex && !moment.tableau.appearances[focus->pinned].visible))
        return;
    const Query query = focus->askedAt(moment).query;
    if (const auto course = courseOf(query))
        QueryDrawing(painter, picture, query, *course, probe_ ? probe_->result() : focus->resultAt(moment))
            .drawInFull(focus->carrier);
}

void ProbeLayer::describe(OverlayChoice& choice) const {
    choice.shown.insert(OverlayKind::Probes);
    choice.probe = inFocus();
}

std::optional<AimedProbe> ProbeLayer::inFocus() const {
    return probe_ && probe_->isAimed() ? probe_->aimed() : fixed_;
}

const std::vector<ProbeLayer::Answer>& ProbeLayer::pinnedAnswers(const std::shared_ptr<const Moment>& moment) {
    if (answered_.lock() == moment)
        return pinned_;
    answered_ = moment;
    pinned_.clear();
    for (const std::size_t probe : pinnedProbes(*moment->playback->timeline)) {
        const ProbeQuery asked = queryOfProbe(*moment, probe);
        pinned_.push_back({probe, asked.query, runQuery(*moment, asked.query, asked.world, Explain::No)});
    }
    return pinned_;
}

} // namespace orrery
