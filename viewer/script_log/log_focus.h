#pragma once

#include "engine/analysis/script_log.h"
#include "engine/world/scripts/script_step.h"
#include "viewer/analysis/renumbering.h"
#include "viewer/probe/probe.h"
#include "viewer/viewport/viewport.h"

namespace orrery {

/// The row of the scripts' log that the window explains. It is always one of the workspace's playback.
class LogFocus : public QObject {
    Q_OBJECT
public:
    explicit LogFocus(Viewport& viewport);

    Workspace& workspace() const { return workspace_; }
    const std::optional<LogRow>& row() const { return row_; }
    bool hasQuery() const { return row_ && row_->isQuery(); }
    bool hasScript() const;
    /// Whether the row is of the step that is under way.
    bool isAtPlayhead() const;

    void set(const std::optional<LogRow>& row);
    /// Pauses at its time too, and frames a query.
    void goTo(const LogRow& row);
    void openScript() const;
    /// Goes to the query's time, and makes the probe ask the same.
    void loadInto(Probe& probe);

signals:
    void changed();

private:
    Viewport& viewport_;
    Workspace& workspace_;
    std::optional<LogRow> row_;
};

LogRow renumbered(LogRow row, Renumbering& numbers);
/// A row's query in scene space, with its world's root where the moment has it.
LoggedQuery placedQueryOf(const Moment& moment, const LogRow& row);

} // namespace orrery
