#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

struct ColumnUnit {
    enum class Kind : std::uint8_t { Time, Angle, Length };

    Kind kind = Kind::Time;
    double size = 1; // In seconds, degrees or metres.

    bool operator==(const ColumnUnit&) const = default;
};

/// Such as `ms`, `radians` or `°`, in any brackets.
std::optional<ColumnUnit> unitNamed(std::string_view text);

/// One way to read the top cell of a column.
struct Heading {
    std::string name;
    std::optional<ColumnUnit> unit;
};

/// The whole cell, then without a unit at its end, then without a word such as "angle" either.
std::vector<Heading> readingsOfHeading(std::string_view cell);
/// In lower case, and with one space for any run of spaces, dashes and underscores.
std::string foldedName(std::string_view name);

/// What a column is for, unless it is a joint's own.
enum class ColumnRole : std::uint8_t {
    Other,
    Time,
    Joint, // These are of a file with a row for each joint at each time.
    Axis,
    Angle,
    Travel,
    Coordinate,
};

ColumnRole roleOf(const Heading& heading);

} // namespace orrery
