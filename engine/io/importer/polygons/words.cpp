#include "engine/io/importer/polygons/words.h"

#include "engine/core/text.h"
#include "engine/io/json/json.h"
#include "engine/scene/attribute.h"

#include <algorithm>
#include <cctype>
#include <limits>

namespace orrery::polygons {
namespace {

constexpr double largestNumber = Range{}.max;

bool endsLine(char letter) {
    return letter == '\n' || letter == '\r';
}

/// Old DOS programs end a file with Ctrl+Z.
bool isBlank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v' || letter == '\x1A';
}

/// "nan" and "inf" from C, and "1.#IND" or "-nan(ind)" from Windows.
bool spellsNan(std::string_view word) {
    const std::string bare = asciiLowerCase(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
    return bare.starts_with("nan") || bare.starts_with("inf") || bare.starts_with("1.#");
}

} // namespace

bool Words::nextLine() {
    if (line_ == 0) {
        line_ = 1;
        if (hasMore())
            return true;
    }
    while (!word().empty()) {
    }
    do {
        passLineEnd();
    } while (at_ < text_.size() && !hasMore());
    return at_ < text_.size();
}

bool Words::hasMore() {
    while (at_ < text_.size()) {
        if (isBlank(text_[at_]))
            ++at_;
        else if (isContinuation())
            passLineEnd();
        else
            return !endsLine(text_[at_]) && text_[at_] != '#';
    }
    return false;
}

std::string_view Words::word() {
    if (!hasMore())
        return {};
    const std::size_t start = at_;
    for (; at_ < text_.size(); ++at_) {
        const char letter = text_[at_];
        const auto isInNan = [&] {
            return text_[at_ - 1] == '.' && text_.substr(at_ + 1, 1).find_first_of("IQS") == 0;
        };
        if (isBlank(letter) || endsLine(letter) || isContinuation() || (letter == '#' && !isInNan()))
            break;
    }
    return text_.substr(start, at_ - start);
}

std::string Words::keyword() {
    return asciiLowerCase(word());
}

std::string Words::statement() {
    const std::string_view first = word();
    const auto isLetter = [](unsigned char letter) { return std::isalpha(letter) != 0 || letter == '_'; };
    const bool isRemark = first.starts_with("//") || first.starts_with(';');
    if (!isRemark && first != "curv2" && !std::ranges::all_of(first, isLetter))
        expected("a keyword", first);
    return isRemark ? "" : asciiLowerCase(first);
}

std::string_view Words::name() {
    hasMore();
    const std::size_t start = at_;
    const std::size_t lineEnd = endOfLine();
    const auto isGap = [&](std::size_t at) { return at >= lineEnd || isBlank(text_[at]); };
    std::size_t end = start;
    for (; at_ < lineEnd && !(text_[at_] == '#' && isGap(at_ - 1) && isGap(at_ + 1)); ++at_)
        if (!isGap(at_))
            end = at_ + 1;
    return text_.substr(start, end - start);
}

bool Words::hasNumber() const {
    std::string next(peek());
    std::ranges::replace(next, ',', '.');
    return parseNumber(next).has_value();
}

double Words::numberOrNan() {
    const std::string_view next = word();
    const auto plain = parseNumber(next);
    if (plain && std::abs(*plain) < largestNumber)
        return *plain;
    return plain || spellsNan(next) ? std::numeric_limits<double>::quiet_NaN() : numberIn(next);
}

double Words::numberIn(std::string_view word) {
    auto number = parseNumber(word);
    if (!number)
        number = withDecimalComma(word);
    if (!number)
        expected("a number", word);
    if (std::abs(*number) >= largestNumber)
        refuse("the number {} is too large", word);
    return *number;
}

std::optional<double> Words::withDecimalComma(std::string_view word) {
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos || word.ends_with(','))
        return std::nullopt;
    const auto number = parseNumber(std::string(word).replace(comma, 1, "."));
    if (number && !hasDecimalCommas_ && word.size() - comma == 4 && std::abs(*number) >= 1 && std::abs(*number) < 1000)
        refuse("the comma in {} may mark decimals or thousands; write decimals with a point, and no commas", word);
    hasDecimalCommas_ = true;
    return number;
}

std::int64_t Words::integerIn(std::string_view word) {
    const auto number = parseNumber(word);
    if (!number || *number != std::trunc(*number) || std::abs(*number) >= largestNumber)
        expected("a whole number", word);
    return static_cast<std::int64_t>(*number);
}

std::int64_t Words::count() {
    const std::string_view next = word();
    const std::int64_t number = integerIn(next);
    if (number < 0)
        expected("a number from 0", next);
    return number;
}

void Words::expectEnd() {
    if (hasMore())
        expected("the end of the line", word());
}

std::string_view Words::remainder() const {
    Words rest = *this;
    rest.passLineEnd();
    return text_.substr(rest.at_);
}

void Words::expected(std::string_view wanted, std::string_view found) const {
    refuse("expected {}, but found {}", wanted, found.empty() ? "nothing" : excerpt(found));
}

std::size_t Words::endOfLine() const {
    return static_cast<std::size_t>(std::ranges::find_if(text_.substr(at_), endsLine) - text_.begin());
}

bool Words::isContinuation() const {
    if (text_[at_] != '\\')
        return false;
    const auto* next = std::ranges::find_if_not(text_.substr(at_ + 1), isBlank);
    return next == text_.end() || endsLine(*next);
}

void Words::passLineEnd() {
    const std::size_t end = endOfLine();
    at_ = std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size());
    line_ += at_ < text_.size() ? 1 : 0;
}

} // namespace orrery::polygons
