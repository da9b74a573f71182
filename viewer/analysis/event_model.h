#pragma once

#include "engine/analysis/events.h"
#include "viewer/analysis/scan_table.h"

namespace orrery {

class EventModel : public ScanTable<EventScan, EventFilter, SceneEvent> {
public:
    enum Column : std::uint8_t { When, What, First, Second, Strength };

    EventModel() : ScanTable({{"Time", true}, {"Event"}, {"Between"}, {"And"}, {"Strength", true}}) {}

    /// The last one at or before the time that is set, or -1.
    int latestRow() const;

protected:
    QVariant cell(const SceneEvent& event, int column, int role) const override;
    void renumber(SceneEvent& event, Renumbering& numbers) const override;

private:
    QString textOf(const SceneEvent& event, Column column) const;
};

} // namespace orrery
