#include "engine/trajectory/spreadsheet.h"

#include "engine/core/text.h"

#include <QScopeGuard>
#include <QString>

#include <csv.h>

#include <algorithm>

namespace orrery {
namespace {

/// What libcsv calls back. It is C, so nothing may be thrown through it: rows wait here until it returns.
struct RowCollector {
    std::vector<SheetRow> rows;
    SheetRow current{1};
    std::size_t column = 0;
    bool isTooWide = false;

    static void addCell(void* text, std::size_t size, void* collector) {
        auto& self = *static_cast<RowCollector*>(collector);
        ++self.column;
        self.isTooWide |= size > 0 && self.column > mostSheetColumns;
        if (size == 0 || self.isTooWide)
            return;
        self.current.cells.resize(self.column);
        self.current.cells.back().assign(static_cast<const char*>(text), size);
    }

    static void endRow(int /*terminator*/, void* collector) {
        auto& self = *static_cast<RowCollector*>(collector);
        self.column = 0;
        SheetRow row = std::exchange(self.current, {self.current.number + 1});
        if (!row.cells.empty())
            self.rows.push_back(std::move(row));
    }
};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// With a plain minus, and a plain space for whatever else parts groups of digits.
std::string plainNumber(std::string_view number) {
    if (std::ranges::all_of(number, [](char letter) { return letter > ' ' && letter != '\''; }))
        return std::string(number);
    QString text = QString::fromUtf8(number.data(), std::ssize(number)).simplified();
    return text.replace(u'−', '-').replace(u'’', ' ').replace('\'', ' ').toStdString();
}

/// Whether it is one to three digits, and then groups of three after that mark.
bool isGrouped(std::string_view whole, char mark) {
    if (whole.starts_with('-') || whole.starts_with('+'))
        whole.remove_prefix(1);
    for (std::size_t index = 0; index < whole.size(); ++index)
        if ((whole.size() - index) % 4 == 0 ? whole[index] != mark : !isDigit(whole[index]))
            return false;
    return whole.size() > 4 && whole.front() != '0' && whole.front() != mark;
}

/// Taking that for the decimal mark.
std::optional<double> parseWith(std::string number, char decimal) {
    const std::size_t end = std::min(number.find(decimal), number.size());
    for (const char mark : {decimal == '.' ? ',' : '.', ' '}) {
        if (number.find(mark) == std::string::npos)
            continue;
        if (!isGrouped(std::string_view(number).substr(0, end), mark) || number.find(mark, end) != std::string::npos)
            return std::nullopt;
        std::erase(number, mark);
    }
    std::ranges::replace(number, decimal, '.');
    return parseNumber(number);
}

} // namespace

Status forEachSheetRow(std::string_view text, char separator,
                       const std::function<Result<bool>(const SheetRow&)>& visit) {
    constexpr std::size_t longestPiece = 1 << 16;
    csv_parser parser{};
    csv_init(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
    const auto release = qScopeGuard([&parser] { csv_free(&parser); });
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, longestPiece);
    RowCollector collector;
    for (bool isOver = false; !isOver;) {
        // A piece ends at a CR, so that the LF after it does not count as another row.
        const std::string_view piece =
            text.substr(0, std::min(text.substr(0, longestPiece).find('\r'), longestPiece) + 1);
        text.remove_prefix(piece.size());
        if (piece.ends_with('\r') && text.starts_with('\n'))
            text.remove_prefix(1);
        isOver = piece.empty();
        const bool isValid = isOver ? csv_fini(&parser, RowCollector::addCell, RowCollector::endRow, &collector) == 0
                                    : csv_parse(&parser, piece.data(), piece.size(), RowCollector::addCell,
                                                RowCollector::endRow, &collector) == piece.size();
        if (collector.isTooWide)
            return fail("it has more than {} columns", mostSheetColumns);
        for (const SheetRow& row : std::exchange(collector.rows, {})) {
            const auto goesOn = visit(row);
            ORRERY_TRY(goesOn);
            if (!*goesOn)
                return {};
        }
        if (!isValid)
            return fail("{} has a quotation mark without its partner",
                        cellName(collector.current.number, collector.column));
    }
    return {};
}

std::optional<char> takeStatedSeparator(std::string_view& text) {
    const std::size_t at = text.starts_with('"') ? 5 : 4;
    if (text.size() <= at || asciiLowerCase(text.substr(at - 4, 4)) != "sep=")
        return std::nullopt;
    const char separator = text[at];
    text.remove_prefix(std::min(text.find_first_of("\r\n", at), text.size()));
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return separator;
}

std::string cellName(std::size_t row, std::size_t column) {
    std::string letters;
    for (++column; column > 0; column = (column - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
    return fmt::format("row {}, column {}", row, letters);
}

std::string quotedCell(std::string_view cell) {
    constexpr qsizetype longest = 60;
    const QString text = QString::fromUtf8(cell.data(), std::ssize(cell));
    return fmt::format("\"{}{}\"", text.left(longest).toStdString(), text.size() > longest ? "…" : "");
}

void SheetNumbers::learnFrom(std::string_view number) {
    const std::string plain = plainNumber(number);
    const bool takesPoint = parseWith(plain, '.').has_value();
    const bool takesComma = parseWith(plain, ',').has_value();
    hasDecimalPoints_ |= takesPoint && !takesComma;
    hasDecimalCommas_ |= takesComma && !takesPoint;
}

Result<double> SheetNumbers::read(std::string_view number) const {
    const std::string plain = plainNumber(number);
    const auto withPoint = parseWith(plain, '.');
    const auto withComma = parseWith(plain, ',');
    if (!withPoint && !withComma)
        return fail("{} is not a number", quotedCell(number));
    if (!withPoint || !withComma || *withPoint == *withComma)
        return withPoint ? *withPoint : *withComma;
    if (hasDecimalPoints_ != hasDecimalCommas_)
        return hasDecimalPoints_ ? *withPoint : *withComma;
    // Semicolons part the cells where commas are decimal.
    const bool hasComma = plain.find(',') != std::string::npos;
    if (!hasDecimalPoints_ && hasComma == (separator_ == ';'))
        return hasComma ? *withComma : *withPoint;
    return fail("{} could be {} or {}; save the numbers with one decimal mark, and none between thousands",
                quotedCell(number), *withPoint, *withComma);
}

} // namespace orrery
