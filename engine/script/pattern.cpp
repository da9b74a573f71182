#include "engine/script/pattern.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace orrery::lua {
namespace {

ByteSet bytesFromTo(unsigned char first, unsigned char last) {
    return first > last ? ByteSet() : ByteSet().set() >> (255U - last + first) << first;
}

ByteSet onlyByte(unsigned char byte) {
    return ByteSet().set(byte);
}

/// What `%` and this byte stand for.
const ByteSet& escapedBytes(unsigned char name) {
    static const auto table = [] {
        std::array<ByteSet, 256> sets;
        for (std::size_t byte = 0; byte < sets.size(); ++byte)
            sets[byte].set(byte);
        const auto define = [&](unsigned char letter, const ByteSet& members) {
            sets[letter] = members;
            sets[static_cast<std::size_t>(letter) - 'a' + 'A'] = ~members;
        };
        define('l', bytesFromTo('a', 'z'));
        define('u', bytesFromTo('A', 'Z'));
        define('d', bytesFromTo('0', '9'));
        define('g', bytesFromTo('!', '~'));
        define('a', sets['l'] | sets['u']);
        define('w', sets['a'] | sets['d']);
        define('p', sets['g'] & ~sets['w']);
        define('x', sets['d'] | bytesFromTo('a', 'f') | bytesFromTo('A', 'F'));
        define('s', bytesFromTo('\t', '\r') | onlyByte(' '));
        define('c', bytesFromTo(0, 31) | onlyByte(127));
        define('z', onlyByte(0)); // No longer in Lua's manual, but still in Lua.
        return sets;
    }();
    return table[name];
}

class PatternParser {
public:
    explicit PatternParser(std::string_view text) : rest_(text) {}

    Pattern parse() && {
        pattern_.terms.reserve(std::min<std::size_t>(rest_.size(), 32));
        while (!rest_.empty() && pattern_.flaw.empty())
            pattern_.terms.push_back(readTerm());
        if (!pattern_.flaw.empty())
            pattern_.terms.back().kind = Kind::Flaw;
        return std::move(pattern_);
    }

private:
    using Term = Pattern::Term;
    using Kind = Term::Kind;

    bool take(std::string_view start) {
        const bool isThere = rest_.starts_with(start);
        rest_.remove_prefix(isThere ? start.size() : 0);
        return isThere;
    }

    unsigned char takeByte() {
        const char byte = rest_.front();
        rest_.remove_prefix(1);
        return static_cast<unsigned char>(byte);
    }

    /// The words are Lua's, since scripts can read them.
    Term flawed(std::string reason) {
        pattern_.flaw = std::move(reason);
        return {};
    }

    Term readTerm() {
        if (rest_ == "$" && take("$"))
            return {Kind::SubjectEnd};
        if (rest_ == "%")
            return flawed("malformed pattern (ends with '%')");
        if (take("("))
            return startCapture();
        if (take(")"))
            return endCapture();
        if (take("%b"))
            return readBrackets();
        if (take("%f"))
            return take("[") ? Term{.kind = Kind::Frontier, .bytes = readSet()}
                             : flawed("missing '[' after '%f' in pattern");
        if (rest_.front() == '%' && rest_[1] >= '0' && rest_[1] <= '9' && take("%"))
            return copyOf(static_cast<std::size_t>(takeByte() - '0'));
        return readRun();
    }

    Term startCapture() {
        if (pattern_.captureCount == Pattern::mostCaptures)
            return flawed("too many captures");
        const std::size_t capture = pattern_.captureCount++;
        (take(")") ? pattern_.isPosition : pattern_.isUnclosed).set(capture);
        return {.kind = Kind::CaptureStart, .capture = static_cast<std::uint8_t>(capture)};
    }

    Term endCapture() {
        if (pattern_.isUnclosed.none())
            return flawed("invalid pattern capture");
        const auto innermost = static_cast<std::uint8_t>(std::bit_width(pattern_.isUnclosed.to_ulong()) - 1);
        pattern_.isUnclosed.reset(innermost);
        return {.kind = Kind::CaptureEnd, .capture = innermost};
    }

    Term copyOf(std::size_t number) {
        if (number == 0 || number > pattern_.captureCount || pattern_.isUnclosed[number - 1])
            return flawed(fmt::format("invalid capture index %{}", number));
        if (pattern_.isPosition[number - 1])
            return {}; // A byte from an empty set: no text is the copy of a position.
        return {.kind = Kind::Copy, .capture = static_cast<std::uint8_t>(number - 1)};
    }

    Term readBrackets() {
        if (rest_.size() < 2)
            return flawed("malformed pattern (missing arguments to '%b')");
        const Term term{.kind = Kind::Balanced, .opener = rest_[0], .closer = rest_[1]};
        rest_.remove_prefix(2);
        return term;
    }

    Term readRun() {
        Term term;
        term.bytes = take(".")   ? ByteSet().set()
                     : take("[") ? readSet()
                     : take("%") ? escapedBytes(takeByte())
                                 : onlyByte(takeByte());
        if (rest_.empty() || std::string_view("?*+-").find(rest_.front()) == std::string_view::npos)
            return term;
        const unsigned char quantifier = takeByte();
        term.kind = quantifier == '-' ? Kind::ShortestRun : Kind::LongestRun;
        term.mayBeEmpty = quantifier != '+';
        term.mayRepeat = quantifier != '?';
        return term;
    }

    /// After its `[`.
    ByteSet readSet() {
        const bool isComplement = take("^");
        std::size_t size = 0; // Its first member can be `]`.
        while (size < rest_.size() && (size == 0 || rest_[size] != ']'))
            size += rest_[size] == '%' ? 2U : 1U;
        if (size >= rest_.size())
            return flawed("malformed pattern (missing ']')").bytes;

        const std::string_view after = rest_.substr(size + 1);
        const auto left = [&] { return std::ssize(rest_) - std::ssize(after) - 1; };
        ByteSet members;
        while (left() > 0) {
            const unsigned char first = takeByte();
            members |= first == '%'               ? escapedBytes(takeByte())
                       : left() >= 2 && take("-") ? bytesFromTo(first, takeByte())
                                                  : onlyByte(first);
        }
        rest_ = after;
        return isComplement ? ~members : members;
    }

    std::string_view rest_;
    Pattern pattern_;
};

} // namespace

Pattern Pattern::parse(std::string_view text) {
    return PatternParser(text).parse();
}

} // namespace orrery::lua
