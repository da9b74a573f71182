#pragma once

#include "engine/core/math.h"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace orrery::polygons {

/// Thrown by the readers in this folder, and turned into an Error before it leaves them.
struct Malformed : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Reads text line by line and word by word. Lines end in LF, CRLF or CR, unless a backslash continues them, and `#`
/// starts a comment. A word that is not what was asked for throws Malformed.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// Goes to the next line that has a word. False at the end of the text.
    bool nextLine();
    bool hasMore();
    /// Empty at the end of the line.
    std::string_view word();
    std::string_view peek() const { return Words(*this).word(); }
    /// In lower case.
    std::string keyword();
    /// The keyword that starts a line of a format whose unknown statements are passed over. Refuses one that looks
    /// like a known statement gone wrong, such as "v0.5" or the second half of a line.
    std::string statement();
    /// The rest of the line. It may have a `#` in it, as in "Material #25", so only one that stands alone ends it.
    std::string_view name();
    /// Passes the rest of the line, where a backslash means nothing.
    void skipRemark() { at_ = endOfLine(); }

    bool hasNumber() const;
    /// Finite. It may have a decimal comma.
    double number() { return numberIn(word()); }
    /// Also takes the spellings of NaN and infinity, which exporters write for a normal that they cannot work out.
    double numberOrNan();
    /// A whole number that is not negative.
    std::int64_t count();
    std::int64_t integerIn(std::string_view word);
    Vec3 vector() { return {number(), number(), number()}; }
    Vec3 vectorOrNan() { return {numberOrNan(), numberOrNan(), numberOrNan()}; }
    void expectEnd();

    std::size_t line() const { return line_; }
    std::size_t bytesRead() const { return at_; }
    double shareRead() const { return double(at_) / double(text_.size()); }
    /// The text after this line.
    std::string_view remainder() const;

    template <class... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) const {
        throw Malformed(fmt::format("line {}: {}", line_, fmt::format(format, std::forward<Args>(args)...)));
    }
    [[noreturn]] void expected(std::string_view wanted, std::string_view found) const;

private:
    double numberIn(std::string_view word);
    std::optional<double> withDecimalComma(std::string_view word);
    std::size_t endOfLine() const;
    bool isContinuation() const;
    void passLineEnd();

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;
    bool hasDecimalCommas_ = false;
};

} // namespace orrery::polygons
