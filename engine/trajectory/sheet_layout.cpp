#include "engine/trajectory/sheet_layout.h"

#include "engine/trajectory/spreadsheet.h"

namespace orrery {
namespace {

/// What one row would mean as the header.
struct HeaderCandidate {
    SheetLayout layout;
    Status status;
    std::vector<std::string> headings;

    bool hasTime() const { return layout.time.role == ColumnRole::Time; }
    /// Which of them is most likely meant, for the message.
    auto rank() const { return std::tuple(!layout.values.empty(), hasTime(), headings.size()); }
    bool isWhole() const { return hasTime() && !layout.values.empty(); }
};

HeaderCandidate candidateOf(const SheetRow& row, char separator, const JointNames& joints) {
    HeaderCandidate candidate{{.separator = separator, .lastHeaderRow = row.number, .width = row.cells.size()}};
    SheetLayout& layout = candidate.layout;
    std::vector<SheetLayout::Column> coordinates;
    const auto place = [&](std::size_t index, const Heading& heading) {
        const ColumnRole role = roleOf(heading);
        if (role == ColumnRole::Time && !candidate.hasTime()) {
            layout.time = {index, heading.unit, role};
            return true;
        }
        if (joints.knows(heading.name)) {
            const auto joint = joints.find(heading.name);
            if (!joint && candidate.status)
                candidate.status = fail("{}: {}", cellName(row.number, index), joint.error().message);
            layout.values.push_back({index, heading.unit, ColumnRole::Coordinate, joint.value_or(NamedJoint())});
            return true;
        }
        if (role == ColumnRole::Joint)
            layout.names = std::min(layout.names, index);
        else if (role == ColumnRole::Axis)
            layout.axes = index;
        else if (role > ColumnRole::Axis)
            coordinates.push_back({index, heading.unit, role});
        else
            return false;
        layout.unknown.push_back(row.cells[index]); // Unless rows turn out to be for one joint each.
        return true;
    };
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
        if (row.cells[index].empty())
            continue;
        candidate.headings.push_back(row.cells[index]);
        if (std::ranges::none_of(readingsOfHeading(row.cells[index]), std::bind_front(place, index)))
            layout.unknown.push_back(row.cells[index]);
    }
    if (layout.values.empty() && layout.names != noIndex && !coordinates.empty()) {
        layout.values = coordinates;
        layout.unknown.clear();
    } else {
        layout.names = noIndex;
    }
    return candidate;
}

void takeUnitRow(const SheetRow& row, HeaderCandidate& header) {
    SheetLayout& layout = header.layout;
    const auto hasUnit = [&](const SheetLayout::Column& column) {
        return unitNamed(row.cell(column.index)).has_value();
    };
    if (!hasUnit(layout.time) && std::ranges::none_of(layout.values, hasUnit))
        return;
    const auto take = [&](SheetLayout::Column& column) {
        if (hasUnit(column))
            column.unit = unitNamed(row.cell(column.index));
        else if (const std::string_view cell = row.cell(column.index); !cell.empty())
            header.status = fail("{}: {} is not a unit of time, angle or length", cellName(row.number, column.index),
                                 quotedCell(cell));
    };
    take(layout.time);
    std::ranges::for_each(layout.values, take);
    layout.lastHeaderRow = row.number;
}

} // namespace

Result<SheetLayout> layoutOfSheet(std::string_view text, std::optional<char> separator, const JointNames& joints) {
    constexpr int mostRowsAbove = 50;
    HeaderCandidate best;
    Status legibility;
    for (const char each : separator ? std::string(1, *separator) : ",;\t|") {
        int count = 0;
        const Status read = forEachSheetRow(text, each, [&](const SheetRow& row) -> Result<bool> {
            if (best.isWhole()) {
                takeUnitRow(row, best);
                return false;
            }
            if (HeaderCandidate candidate = candidateOf(row, each, joints); candidate.rank() > best.rank())
                best = std::move(candidate);
            return ++count <= mostRowsAbove || best.isWhole();
        });
        if (best.isWhole())
            return best.status.map([&] { return best.layout; });
        legibility = legibility ? read : legibility;
    }
    if (best.headings.empty())
        return legibility ? fail("it is empty") : fail(legibility.error());
    if (!best.hasTime())
        return fail("no column is called \"time\" or \"t\": row {} has {}", best.layout.lastHeaderRow,
                    listOfNames(best.headings));
    return fail("no column is named after a joint: row {} has {}, and the joints are {}", best.layout.lastHeaderRow,
                listOfNames(best.headings), joints.examples());
}

} // namespace orrery
