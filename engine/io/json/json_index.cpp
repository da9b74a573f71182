#include "engine/io/json/json_index.h"

#include "engine/io/files/file_limits.h"
#include "engine/io/json/json.h"

#include <QByteArrayView>

#include <algorithm>
#include <charconv>
#include <deque>
#include <span>
#include <tuple>

namespace orrery {
namespace {

static_assert(mostFileBytes <= std::numeric_limits<decltype(JsonToken::start)>::max());

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

/// Each step returns whether it succeeded. One that fails stops at the fault.
class Indexer {
public:
    Indexer(std::string_view text, RepeatedKeys repeats)
        : text_(text), repeats_(repeats), origin_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

    Result<std::vector<JsonToken>> index() {
        at_ = origin_;
        if (skipBlanks() && value(0) && skipBlanks() && (at_ == text_.size() || expected("nothing more")))
            return std::move(tokens_);
        const std::string_view before = text_.substr(origin_, at_ - origin_);
        const std::string_view line = before.substr(before.rfind('\n') + 1);
        return fail("line {}, column {}: {}", lineAt(at_),
                    std::ssize(line) - std::ranges::count_if(line, continuesCharacter) + 1, problem_);
    }

private:
    struct Name {
        std::string_view text;
        std::size_t start = 0;
    };

    std::ptrdiff_t lineAt(std::size_t at) const { return std::ranges::count(text_.substr(0, at), '\n') + 1; }
    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    bool skip(char letter) {
        const bool isThere = peek() == letter;
        at_ += isThere ? 1 : 0;
        return isThere;
    }

    template <class Test>
    void skipWhile(const Test& passes) {
        std::size_t end = at_;
        while (end < text_.size() && passes(text_[end]))
            ++end;
        at_ = end;
    }

    bool skipDigits() {
        if (!isDigit(peek()))
            return expected("a digit");
        skipWhile([](char letter) { return isDigit(letter); });
        return true;
    }

    /// Small enough to be inlined, and enough for most tokens.
    bool skipBlanks() {
        skip(' ');
        return (peek() > ' ' && peek() != '/') || skipBlanksAndComments();
    }

    bool skipBlanksAndComments() {
        for (char letter = peek(); letter <= ' ' || letter == '/'; letter = peek()) {
            if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') {
                ++at_;
            } else if (text_.substr(at_).starts_with("//")) {
                at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
            } else if (text_.substr(at_).starts_with("/*")) {
                const std::size_t end = text_.find("*/", at_ + 2);
                if (end == std::string_view::npos)
                    return refuse("this comment is never closed");
                at_ = end + 2;
            } else {
                break;
            }
        }
        return true;
    }

    bool value(std::size_t depth) {
        switch (peek()) {
        case '{': return container('}', depth + 1);
        case '[': return container(']', depth + 1);
        case '"': return quoted();
        case 't': return word("true");
        case 'f': return word("false");
        case 'n': return word("null");
        default: return peek() == '-' || isDigit(peek()) ? number() : expected("a value");
        }
    }

    bool container(char closer, std::size_t depth) {
        if (depth > deepestNesting)
            return refuse(fmt::format("brackets are nested more than {} deep", deepestNesting));
        const std::size_t own = tokens_.size();
        const std::size_t outerNames = names_.size();
        tokens_.push_back({.start = static_cast<std::uint32_t>(at_++)});
        while (skipBlanks() && !skip(closer)) {
            if ((closer == '}' && !memberName()) || !value(depth) || !skipBlanks())
                return false;
            if (!skip(',') && peek() != closer)
                return expected(fmt::format("a comma or {}", closer));
        }
        tokens_[own].extent = static_cast<std::uint32_t>(tokens_.size() - own);
        return problem_.empty() && (closer == ']' || dropDistinctNames(outerNames));
    }

    bool memberName() {
        if (peek() != '"')
            return expected("a name in double quotes");
        const std::size_t start = at_;
        if (!quoted())
            return false;
        std::string_view name = text_.substr(start + 1, at_ - start - 2);
        if (!wasPlain_)
            name = unescaped_.emplace_back(Json::parse(text_.substr(start, at_ - start)).get<std::string>());
        names_.push_back({name, start});
        return skipBlanks() && (skip(':') || expected("a colon")) && skipBlanks();
    }

    /// Those of the object that has just ended.
    bool dropDistinctNames(std::size_t from) {
        const std::span names = std::span(names_).subspan(from);
        // Lengths tell most names apart.
        std::ranges::sort(names, {},
                          [](const Name& name) { return std::tuple(name.text.size(), name.text, name.start); });
        const auto first = std::ranges::adjacent_find(names, {}, &Name::text);
        if (first == names.end() || repeats_ == RepeatedKeys::Allowed) {
            names_.resize(from);
            return true;
        }
        at_ = first[1].start;
        return refuse(fmt::format("the key {} is given twice, first on line {}; remove one", excerpt(first->text),
                                  lineAt(first->start)));
    }

    bool quoted() {
        const std::size_t start = at_++;
        skipWhile([](char letter) { return isPlainInJson(letter); });
        wasPlain_ = peek() == '"';
        for (char letter = peek(); letter != '"'; letter = peek()) {
            if (static_cast<unsigned char>(letter) < ' ')
                return expected("a closing quote");
            at_ = std::min(at_ + (letter == '\\' ? 2 : 1), text_.size());
        }
        const std::string_view token = text_.substr(start, ++at_ - start);
        if (wasPlain_ || Json::accept(token))
            return addSince(start);
        at_ = start;
        return refuse(QByteArrayView(token).isValidUtf8()
                          ? R"(this text has a backslash that starts no escape; write \\ for a backslash)"
                          : "this text is not UTF-8; save the file in that encoding");
    }

    bool number() {
        const std::size_t start = at_;
        skip('-');
        if (!(skip('0') || skipDigits()) || (skip('.') && !skipDigits()))
            return false;
        const bool hasExponent = skip('e') || skip('E');
        if (hasExponent && !skip('+'))
            skip('-');
        if (hasExponent && !skipDigits())
            return false;
        const bool mayOverflow = hasExponent || at_ - start > std::numeric_limits<double>::max_exponent10;
        if (!mayOverflow || jsonNumberIn(text_.substr(start, at_ - start)))
            return addSince(start);
        at_ = start;
        return refuse("this number is too large");
    }

    bool word(std::string_view wanted) {
        if (!text_.substr(at_).starts_with(wanted))
            return expected("a value");
        at_ += wanted.size();
        return addSince(at_ - wanted.size());
    }

    bool addSince(std::size_t start) {
        tokens_.push_back({static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(at_ - start)});
        return true;
    }

    bool expected(std::string_view wanted) {
        return refuse(fmt::format("syntax error: expected {}, but found {}", wanted, whatFollows()));
    }

    std::string whatFollows() const {
        if (at_ == text_.size())
            return "the end of the text";
        if (peek() == '\n' || peek() == '\r')
            return "the end of the line";
        const std::string_view next = text_.substr(at_, 20);
        const auto* end = std::ranges::find_if(next, [](char letter) { return letter < ' ' || letter > '~'; });
        if (end == next.begin())
            return fmt::format("the byte 0x{:02X}", static_cast<unsigned char>(peek()));
        return fmt::format("'{}'", std::string_view(next.begin(), end));
    }

    bool refuse(std::string problem) {
        problem_ = std::move(problem);
        return false;
    }

    std::string_view text_;
    RepeatedKeys repeats_;
    std::size_t origin_; // After any byte-order mark.
    std::size_t at_ = 0;
    std::vector<JsonToken> tokens_;
    std::vector<Name> names_; // In the objects that are open.
    std::deque<std::string> unescaped_;
    bool wasPlain_ = true; // Whether the latest text stands for itself.
    std::string problem_;
};

} // namespace

Result<std::vector<JsonToken>> indexJson(std::string_view text, RepeatedKeys repeats) {
    if (text.size() > mostFileBytes)
        return fileTooLarge();
    return Indexer(text, repeats).index();
}

std::optional<double> jsonNumberIn(std::string_view token) {
    double number = 0;
    if (std::from_chars(token.begin(), token.end(), number).ec == std::errc())
        return number;
    const std::size_t exponent = token.find_first_of("eE");
    const bool isTiny =
        exponent != std::string_view::npos ? token[exponent + 1] == '-' : token[token.starts_with('-') ? 1 : 0] == '0';
    return isTiny ? std::optional(0.0) : std::nullopt;
}

} // namespace orrery
