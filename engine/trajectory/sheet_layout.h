#pragma once

#include "engine/trajectory/headings.h"
#include "engine/trajectory/joint_names.h"

namespace orrery {

/// Where a trajectory's file has what.
struct SheetLayout {
    struct Column {
        std::size_t index = 0;
        std::optional<ColumnUnit> unit;
        ColumnRole role = ColumnRole::Other;
        NamedJoint joint; // Unless `names` says which.
    };

    char separator = ',';
    std::size_t lastHeaderRow = 0;
    std::size_t width = 0;
    Column time;
    std::size_t names = noIndex; // The column that says which joint a row is of, if rows are for one each.
    std::size_t axes = noIndex;  // And which of its axes.
    std::vector<Column> values;
    std::vector<std::string> unknown; // Headings.
};

/// The header is the first row that has a time and a joint, with whichever separator, and a row of units may follow it.
Result<SheetLayout> layoutOfSheet(std::string_view text, std::optional<char> separator, const JointNames& joints);

} // namespace orrery
