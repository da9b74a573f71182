#pragma once

#include "engine/analysis/script_log.h"
#include "viewer/analysis/scan_table.h"
#include "viewer/script_log/log_focus.h"

namespace orrery {

/// What the scripts of a playback print and ask.
class LogModel : public ScanTable<LogScan, LogFilter, LogRow> {
public:
    enum Column : std::uint8_t { When, Who, SourceLine, What, Outcome };

    LogModel() : ScanTable({{"Time", true}, {"Node"}, {"Line", true}, {"Kind"}, {"Result"}}) {}

    /// -1 if it is not listed.
    int find(const LogRow& row) const;
    /// Of the last step up to the time that is set that has rows: its error, or else its first. -1 if there is none.
    int latestRow() const;

protected:
    QVariant cell(const LogRow& row, int column, int role) const override;
    void renumber(LogRow& row, Renumbering& numbers) const override { row = renumbered(row, numbers); }

private:
    QString textOf(const LogRow& row, Column column) const;
};

} // namespace orrery
