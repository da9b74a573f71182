#include "engine/trajectory/trajectory_reader.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "engine/trajectory/sheet_layout.h"
#include "engine/trajectory/spreadsheet.h"

#include <set>

namespace orrery {
namespace {

/// A cell's number, and the unit that follows it, if one does.
std::pair<std::string_view, std::optional<ColumnUnit>> splitOffUnit(std::string_view cell) {
    const std::size_t end = cell.find_last_of("0123456789") + 1;
    const auto unit = end > 0 && end < cell.size() ? unitNamed(cell.substr(end)) : std::nullopt;
    return {unit ? cell.substr(0, end) : cell, unit};
}

bool isGap(std::string_view cell) {
    if (cell.size() > 4)
        return false;
    const std::string word = asciiLowerCase(cell);
    return word.find_first_not_of(' ') == std::string::npos || word == "nan" || word == "na" || word == "n/a" ||
           word == "#n/a" || word == "null";
}

std::string_view nameOfKind(ColumnUnit::Kind kind) {
    return kind == ColumnUnit::Kind::Time ? "a time" : kind == ColumnUnit::Kind::Angle ? "an angle" : "a length";
}

/// Goes through the rows twice, since a later number can tell what an earlier one's comma means.
class TrajectoryReader {
public:
    TrajectoryReader(std::string_view text, const SheetLayout& layout, const JointNames& joints)
        : text_(text), layout_(layout), joints_(joints), numbers_(layout.separator) {}

    Result<Trajectory> read(const Progress& progress) && {
        ORRERY_TRY(forEachDataRow(
            [&](const SheetRow& row) { return progress.reach(0, "Reading").and_then([&] { return survey(row); }); }));
        ORRERY_TRY(forEachDataRow([&](const SheetRow& row) {
            const double share = static_cast<double>(row.number) / static_cast<double>(lastRow_);
            return progress.reach(share, "Reading").and_then([&] { return take(row); });
        }));
        if (!layout_.unknown.empty())
            warn("it leaves out the columns that name no joint: {}", layout_.unknown);
        if (!unknownNames_.empty())
            warn("it leaves out the rows that name no hinge, wheel or slider: {}", unknownNames_);
        if (!undriven_.empty())
            warn("it leaves out the joints that are springs or follow another: {}", undriven_);
        if (!trajectory_.courses.empty())
            return std::move(trajectory_);
        return fail("no row below the header has a value for a joint{}",
                    trajectory_.warnings.empty() ? "" : "; " + trajectory_.warnings.back());
    }

private:
    Status forEachDataRow(const std::function<Status(const SheetRow&)>& visit) const {
        return forEachSheetRow(text_, layout_.separator, [&](const SheetRow& row) -> Result<bool> {
            const bool isComment = row.cells.front().starts_with("# ");
            return row.number <= layout_.lastHeaderRow || isComment ? true : visit(row).map([] { return true; });
        });
    }

    void warn(fmt::format_string<std::string> format, const auto& names) {
        trajectory_.warnings.push_back(fmt::format(format, listOfNames(std::vector(names.begin(), names.end()))));
    }

    Status survey(const SheetRow& row) {
        if (row.cells.size() > layout_.width)
            return fail("{} has {}, but no heading{}", cellName(row.number, row.cells.size() - 1),
                        quotedCell(row.cells.back()),
                        layout_.separator == ',' ? "; decimal commas need semicolons between the cells" : "");
        lastRow_ = row.number;
        const std::string_view time = splitOffUnit(row.cell(layout_.time.index)).first;
        numbers_.learnFrom(time.substr(time.rfind(':') + 1));
        for (const SheetLayout::Column& column : layout_.values) {
            if (const std::string_view cell = row.cell(column.index); !isGap(cell)) {
                numbers_.learnFrom(splitOffUnit(cell).first);
                if (++count_ > mostTrajectoryValues)
                    return fail("it has more than 1,000,000 values; keep fewer rows");
            }
        }
        return {};
    }

    Status take(const SheetRow& row) {
        const auto at = [&](std::size_t column) {
            return [&row, column](const Error& error) {
                return Error{fmt::format("{}: {}", cellName(row.number, column), error.message)};
            };
        };
        const auto rowsJoint = jointOf(row).map_error(at(layout_.names));
        ORRERY_TRY(rowsJoint);
        std::optional<double> time;
        for (const SheetLayout::Column& column : layout_.values) {
            const NamedJoint& joint = layout_.names == noIndex ? column.joint : *rowsJoint;
            if (!joint.mechanism || isGap(row.cell(column.index)) ||
                column.role == (joint.rules().slides ? ColumnRole::Angle : ColumnRole::Travel))
                continue;
            if (!joint.rules().takesTargets()) {
                undriven_.insert(joint.node().name);
                continue;
            }
            if (!time) {
                const auto read = timeOf(row.cell(layout_.time.index)).map_error(at(layout_.time.index));
                ORRERY_TRY(read);
                time = *read;
            }
            ORRERY_TRY(add(joint, *time, row.cell(column.index), column.unit).map_error(at(column.index)));
        }
        return {};
    }

    /// None if the file has a column for each, if the row is of a weld or a wheel's steering, or if the name is
    /// unknown.
    Result<NamedJoint> jointOf(const SheetRow& row) {
        const std::string_view axis = row.cell(layout_.axes);
        if (layout_.names == noIndex || (layout_.axes != noIndex && axis != "angle" && axis != "travel"))
            return NamedJoint();
        const std::string name(row.cell(layout_.names));
        if (joints_.knows(name))
            return joints_.find(name);
        unknownNames_.insert(name);
        return NamedJoint();
    }

    /// Seconds, or those of a clock, as in 1:30.5 and 0:01:30.5.
    Result<double> secondsIn(std::string_view cell) const {
        const auto [number, own] = splitOffUnit(cell);
        const std::size_t colon = number.rfind(':');
        const ColumnUnit unit = own.value_or(layout_.time.unit.value_or(ColumnUnit()));
        if (unit.kind != ColumnUnit::Kind::Time)
            return fail("the unit is of {}, not of a time", nameOfKind(unit.kind));
        if (colon == std::string_view::npos)
            return numbers_.read(number).map([&](double count) { return count / (1 / unit.size); });
        const auto seconds = numbers_.read(number.substr(colon + 1));
        const auto larger = parseNumbers(number.substr(0, colon), ':');
        if (!seconds || !larger || larger->size() > 2 || number.starts_with('-'))
            return fail("{} is not a time", quotedCell(cell));
        return *seconds + 60 * larger->back() + (larger->size() == 2 ? 3600 * larger->front() : 0);
    }

    Result<double> timeOf(std::string_view cell) {
        constexpr double earliestClock = 3600;
        if (isGap(cell))
            return fail("the time is missing");
        const auto seconds = secondsIn(cell);
        ORRERY_TRY(seconds);
        if (!origin_) {
            origin_ = *seconds < 0 || *seconds >= earliestClock ? *seconds : 0;
            if (*origin_ != 0)
                trajectory_.warnings.push_back(fmt::format("its first time, {}, counts as 0", quotedCell(cell)));
        }
        const double time = *seconds - *origin_;
        if (time < 0)
            return fail("{} is before the first row's time", quotedCell(cell));
        if (time > attr::duration.range.max)
            return fail("{} is more than a day on; unless times are seconds, head them as in \"time (ms)\"",
                        quotedCell(cell));
        return time;
    }

    Status add(const NamedJoint& joint, double time, std::string_view cell, std::optional<ColumnUnit> unit) {
        const auto [number, own] = splitOffUnit(cell);
        const auto read = numbers_.read(number);
        ORRERY_TRY(read);
        unit = own ? own : unit;
        const auto kind = joint.rules().slides ? ColumnUnit::Kind::Length : ColumnUnit::Kind::Angle;
        const auto name = [&] { return quotedCell(joint.node().name); };
        if (unit && unit->kind != kind)
            return fail("{} takes {}, but the unit is of {}", name(), nameOfKind(kind), nameOfKind(unit->kind));
        const Trajectory::Sample sample{time, *read * (unit ? unit->size : 1)};
        if (std::abs(glm::degrees(sample.value)) > Range{}.max)
            return fail("{} is too large", quotedCell(cell));

        const bool lacksUnit = !unit && !joint.rules().slides;
        const auto [place, isNew] = courseOf_.emplace(joint.node().id, trajectory_.courses.size());
        if (isNew) {
            trajectory_.courses.push_back({joint.node().id, {sample}, lacksUnit, joint.rules().limits});
            return {};
        }
        Trajectory::Course& course = trajectory_.courses[place->second];
        const Trajectory::Sample last = course.samples.back();
        if (course.lacksUnit != lacksUnit)
            return fail("only some values of {} have a unit; put it in the heading", name());
        if (time > last.time + keyTimeTolerance)
            course.samples.push_back(sample);
        else if (time < last.time - keyTimeTolerance)
            return fail("the time goes back from {} to {} s", formatNumber(last.time, 6), formatNumber(time, 6));
        else if (sample.value != last.value)
            return fail("{} already has another value at {} s", name(), formatNumber(time, 6));
        return {};
    }

    std::string_view text_;
    const SheetLayout& layout_;
    const JointNames& joints_;
    SheetNumbers numbers_;
    std::size_t count_ = 0;
    std::size_t lastRow_ = 1;
    std::optional<double> origin_;
    std::map<NodeId, std::size_t> courseOf_;
    std::set<std::string> unknownNames_;
    std::set<std::string> undriven_;
    Trajectory trajectory_;
};

} // namespace

Result<Trajectory> parseTrajectory(std::string_view text, std::span<const Mechanism> mechanisms,
                                   const Mechanism* preferred, const Progress& progress) {
    if (std::ranges::all_of(mechanisms, [](const Mechanism& mechanism) { return mechanism.axes.empty(); }))
        return fail("the scene has no hinge, wheel or slider to move");
    const JointNames joints(mechanisms, preferred);
    const std::optional<char> separator = takeStatedSeparator(text);
    const auto layout = layoutOfSheet(text, separator, joints);
    ORRERY_TRY(layout);
    return TrajectoryReader(text, *layout, joints).read(progress);
}

} // namespace orrery
