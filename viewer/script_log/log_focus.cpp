#include "viewer/script_log/log_focus.h"

#include "engine/capture/growth.h"
#include "engine/world/scripts/script_step.h"
#include "viewer/analysis/row_list.h"
#include "viewer/probe/query_spot.h"

namespace orrery {

LogFocus::LogFocus(Viewport& viewport) : viewport_(viewport), workspace_(viewport.workspace()) {
    connect(&workspace_, &Workspace::sceneChanged, this, [this, known = workspace_.playback()]() mutable {
        const auto before = std::exchange(known, workspace_.playback());
        Renumbering numbers(*before, *known);
        if (row_ && grownSince(before->scene(), known->scene()))
            row_ = renumbered(*row_, numbers);
        else
            set(std::nullopt);
    });
}

bool LogFocus::hasScript() const {
    return row_ && row_->node != noIndex && !workspace_.playback()->worlds[row_->world].def->isCaptured();
}

bool LogFocus::isAtPlayhead() const {
    return row_ && row_->time == stepStartAt(*workspace_.playback(), workspace_.playhead().time(), row_->world);
}

void LogFocus::set(const std::optional<LogRow>& row) {
    if (std::exchange(row_, row) != row_)
        emit changed();
}

void LogFocus::goTo(const LogRow& row) {
    jumpTo(workspace_, row.time);
    set(row);
    if (!row.isQuery())
        return;
    if (workspace_.shownWorld() != noIndex && workspace_.shownWorld() != row.world)
        workspace_.setShownWorld(row.world);
    const auto [query, result] = placedQueryOf(*workspace_.moment(), row);
    orrery::goTo(viewport_, spotOfQuery(query, result, row.node, workspace_.occurrences()));
}

void LogFocus::openScript() const {
    if (row_ && hasScript())
        emit workspace_.scriptRequested(workspace_.occurrences().pathOf(row_->node), row_->line);
}

void LogFocus::loadInto(Probe& probe) {
    if (!row_ || !hasQuery())
        return;
    const LogRow row = *row_; // Moving the playhead may move the focus.
    goTo(row);
    probe.ask({placedQueryOf(*workspace_.moment(), row).query, row.world});
}

LogRow renumbered(LogRow row, Renumbering& numbers) {
    row.world = numbers.world(row.world);
    row.node = numbers.occurrence(row.node);
    return row;
}

LoggedQuery placedQueryOf(const Moment& moment, const LogRow& row) {
    const Playback& playback = *moment.playback;
    return queryOf(playback, row, moment.tableau.placementOf(playback.worlds[row.world].root).pose);
}

} // namespace orrery
