#pragma once

#include "engine/analysis/log/log_places.h"
#include "viewer/analysis/scan_table.h"

namespace orrery {

/// What the scripts of a playback print and ask.
class LogModel : public ScanTable<LogPlaceScan, LogFilter, LogPlace> {
public:
    enum Column : std::uint8_t { When, Who, SourceLine, Tag, What, Outcome };

    LogModel() : ScanTable({{"Time", true}, {"Node"}, {"Line", true}, {"Tag"}, {"Kind"}, {"Result"}}) {
        connect(this, &LogModel::modelReset, this, [this] { held_.clear(); });
    }

    /// Nothing for -1.
    std::optional<LogRow> entryAt(int row) const { return row < 0 ? std::nullopt : read(rowAt(row)); }

    /// -1 if it is not listed.
    int find(const LogRow& row) const;
    /// Of the last step up to the time that is set that has rows: its error, or else its first. -1 if there is none.
    int latestRow() const;

protected:
    QVariant cell(const LogPlace& place, int column, int role) const override;
    void renumber(LogPlace& place, Renumbering& numbers) const override {
        place.world = static_cast<std::uint32_t>(numbers.world(place.world));
    }

private:
    std::optional<LogRow> read(const LogPlace& place) const;
    QString textOf(const LogRow& row, Column column) const;

    /// The steps of the rows last read, so that a capture need not make them again for each cell.
    mutable std::deque<std::shared_ptr<const ScriptStep>> held_;
};

} // namespace orrery
