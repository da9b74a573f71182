#pragma once

#include "engine/core/result.h"

#include <functional>
#include <optional>
#include <span>

namespace orrery {

inline constexpr std::size_t mostSheetColumns = 16'384;

struct SheetRow {
    std::size_t number = 0;         // From 1, as a spreadsheet counts.
    std::vector<std::string> cells; // Without the empty ones at its end.

    std::string_view cell(std::size_t column) const {
        return column < cells.size() ? cells[column] : std::string_view();
    }
};

/// Visits the rows of CSV that are not empty, until `visit` gives false or an error.
Status forEachSheetRow(std::string_view text, char separator,
                       const std::function<Result<bool>(const SheetRow&)>& visit);
/// Takes a first line such as `sep=;` off the text.
std::optional<char> takeStatedSeparator(std::string_view& text);
/// Such as "row 3, column B". Columns count from 0.
std::string cellName(std::size_t row, std::size_t column);
/// In quotation marks, and cut short if it is long.
std::string quotedCell(std::string_view cell);

/// Reads numbers with a decimal point or comma, and with digits in groups. Those that could be either, such as 1,234,
/// go by the others of their file.
class SheetNumbers {
public:
    explicit SheetNumbers(char separator) : separator_(separator) {}

    /// For every number, before any is read.
    void learnFrom(std::string_view number);
    Result<double> read(std::string_view number) const;

private:
    char separator_;
    bool hasDecimalPoints_ = false;
    bool hasDecimalCommas_ = false;
};

} // namespace orrery
