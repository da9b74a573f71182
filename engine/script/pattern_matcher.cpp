#include "engine/script/pattern_matcher.h"

#include <cctype>
#include <cstring>

namespace orrery::lua {
namespace {

constexpr int deepestMatch = 200;

unsigned char byteAt(const char* at) {
    return static_cast<unsigned char>(*at);
}

/// For what follows a `%`: the name of a class, in capitals for its complement, or else the letter itself.
bool fitsEscape(unsigned char letter, unsigned char name) {
    const bool isCapital = name >= 'A' && name <= 'Z';
    int fits = 0;
    switch (isCapital ? name - 'A' + 'a' : name) {
    case 'a': fits = std::isalpha(letter); break;
    case 'c': fits = std::iscntrl(letter); break;
    case 'd': fits = std::isdigit(letter); break;
    case 'g': fits = std::isgraph(letter); break;
    case 'l': fits = std::islower(letter); break;
    case 'p': fits = std::ispunct(letter); break;
    case 's': fits = std::isspace(letter); break;
    case 'u': fits = std::isupper(letter); break;
    case 'w': fits = std::isalnum(letter); break;
    case 'x': fits = std::isxdigit(letter); break;
    case 'z': fits = letter == 0 ? 1 : 0; break; // No longer in Lua's manual, but still in Lua.
    default: return letter == name;
    }
    return (fits != 0) != isCapital;
}

} // namespace

bool PatternMatcher::matchesAt(std::size_t start) {
    captureCount_ = 0;
    const char* end = match(first_ + start, pattern_);
    if (!end)
        return false;
    start_ = start;
    whole_ = {first_ + start, end};
    return true;
}

void PatternMatcher::pushCapture(int index) const {
    if (index >= captureCount_)
        return call_.push(whole_);
    const Capture& capture = captures_[static_cast<std::size_t>(index)];
    if (capture.state == Capture::State::Open)
        call_.raise("unfinished capture");
    if (capture.state == Capture::State::Position)
        call_.push(capture.start - first_ + 1);
    else
        call_.push(std::string_view(capture.start, capture.end));
}

int PatternMatcher::pushCaptures() const {
    const int count = std::max(captureCount_, 1);
    luaL_checkstack(call_.state(), count, "too many captures");
    call_.vm().count(count);
    for (int index = 0; index < count; ++index)
        pushCapture(index);
    return count;
}

const char* PatternMatcher::match(const char* at, const char* item) {
    if (++depth_ > deepestMatch)
        call_.raise("pattern too complex");
    step(1);
    const char* end = matchItems(at, item);
    --depth_;
    return end;
}

const char* PatternMatcher::matchItems(const char* at, const char* item) {
    while (at && item != patternEnd_) {
        if (*item == '(')
            return openCapture(at, item + 1);
        if (*item == ')')
            return closeCapture(at, item + 1);
        if (*item == '$' && item + 1 == patternEnd_)
            return at == last_ ? at : nullptr;

        const char escape = *item == '%' && item + 1 != patternEnd_ ? item[1] : ' ';
        if (escape == 'b') {
            at = skipBalanced(at, item + 2);
            item += 4;
        } else if (escape >= '0' && escape <= '9') {
            at = skipCopy(at, escape - '1');
            item += 2;
        } else if (escape == 'f') {
            const char* set = item + 2;
            if (set == patternEnd_ || *set != '[')
                call_.raise("missing '[' after '%f' in pattern");
            item = endOfClass(set);
            at = skipFrontier(at, set, item);
        } else {
            const char* next = endOfClass(item);
            const char quantifier = next == patternEnd_ ? ' ' : *next;
            const bool isOptional = quantifier == '*' || quantifier == '-' || quantifier == '?';
            if (!isInClass(at, item, next))
                at = isOptional ? at : nullptr;
            else if (quantifier == '*' || quantifier == '+')
                return matchLongest(quantifier == '+' ? at + 1 : at, item, next);
            else if (quantifier == '-')
                return matchShortest(at, item, next);
            else if (quantifier != '?')
                ++at;
            else if (const char* end = match(at + 1, next + 1))
                return end;
            item = isOptional ? next + 1 : next;
        }
    }
    return at;
}

const char* PatternMatcher::openCapture(const char* at, const char* item) {
    if (captureCount_ == std::ssize(captures_))
        call_.raise("too many captures");
    const bool isPosition = item != patternEnd_ && *item == ')';
    captures_[static_cast<std::size_t>(captureCount_++)] = {
        isPosition ? Capture::State::Position : Capture::State::Open, at, at};
    const char* end = match(at, isPosition ? item + 1 : item);
    captureCount_ -= end ? 0 : 1;
    return end;
}

const char* PatternMatcher::closeCapture(const char* at, const char* item) {
    for (auto index = static_cast<std::size_t>(captureCount_); index-- > 0;) {
        Capture& capture = captures_[index];
        if (capture.state != Capture::State::Open)
            continue;
        capture = {Capture::State::Closed, capture.start, at};
        const char* end = match(at, item);
        capture.state = end ? Capture::State::Closed : Capture::State::Open;
        return end;
    }
    call_.raise("invalid pattern capture");
}

const char* PatternMatcher::matchLongest(const char* at, const char* item, const char* quantifier) {
    std::ptrdiff_t count = 0;
    while (isInClass(at + count, item, quantifier))
        ++count;
    for (; count >= 0; --count)
        if (const char* end = match(at + count, quantifier + 1))
            return end;
    return nullptr;
}

const char* PatternMatcher::matchShortest(const char* at, const char* item, const char* quantifier) {
    for (;; ++at)
        if (const char* end = match(at, quantifier + 1); end || !isInClass(at, item, quantifier))
            return end;
}

const char* PatternMatcher::skipBalanced(const char* at, const char* brackets) {
    if (patternEnd_ - brackets < 2)
        call_.raise("malformed pattern (missing arguments to '%b')");
    if (at == last_ || *at != brackets[0])
        return nullptr;
    const char* next = at + 1;
    std::size_t open = 1;
    for (; next != last_ && open > 0; ++next) {
        if (*next == brackets[1])
            --open;
        else if (*next == brackets[0])
            ++open;
    }
    step(next - at);
    return open == 0 ? next : nullptr;
}

const char* PatternMatcher::skipCopy(const char* at, int capture) {
    const Capture* copied =
        capture >= 0 && capture < captureCount_ ? &captures_[static_cast<std::size_t>(capture)] : nullptr;
    if (!copied || copied->state == Capture::State::Open)
        call_.raise("invalid capture index %{}", capture + 1);
    const std::ptrdiff_t size = copied->end - copied->start;
    if (copied->state == Capture::State::Position || size > last_ - at)
        return nullptr;
    step(1 + size / 32);
    return std::memcmp(at, copied->start, static_cast<std::size_t>(size)) == 0 ? at + size : nullptr;
}

const char* PatternMatcher::skipFrontier(const char* at, const char* set, const char* setEnd) {
    const bool enters = !isInSet(at == first_ ? '\0' : byteAt(at - 1), set, setEnd) &&
                        isInSet(at == last_ ? '\0' : byteAt(at), set, setEnd);
    return enters ? at : nullptr;
}

const char* PatternMatcher::endOfClass(const char* item) {
    if (*item == '%' && item + 1 == patternEnd_)
        call_.raise("malformed pattern (ends with '%')");
    if (*item != '[')
        return item + (*item == '%' ? 2 : 1);
    // The first member of a set can be `]`.
    const char* members = item + (item + 1 != patternEnd_ && item[1] == '^' ? 2 : 1);
    const char* next = members;
    while (next != patternEnd_ && (next == members || *next != ']'))
        next += *next == '%' && next + 1 != patternEnd_ ? 2 : 1;
    step((next - item) / 4);
    if (next == patternEnd_)
        call_.raise("malformed pattern (missing ']')");
    return next + 1;
}

bool PatternMatcher::isInClass(const char* at, const char* item, const char* itemEnd) {
    step(1);
    if (at == last_)
        return false;
    switch (*item) {
    case '.': return true;
    case '%': return fitsEscape(byteAt(at), byteAt(item + 1));
    case '[': return isInSet(byteAt(at), item, itemEnd);
    default: return *at == *item;
    }
}

bool PatternMatcher::isInSet(unsigned char letter, const char* set, const char* setEnd) {
    const bool isComplement = set[1] == '^';
    const char* bracket = setEnd - 1;
    const char* member = set + (isComplement ? 2 : 1);
    bool isListed = false;
    while (member < bracket && !isListed) {
        if (*member == '%') {
            isListed = fitsEscape(letter, byteAt(member + 1));
            member += 2;
        } else if (member[1] == '-' && member + 2 < bracket) {
            isListed = byteAt(member) <= letter && letter <= byteAt(member + 2);
            member += 3;
        } else {
            isListed = byteAt(member++) == letter;
        }
    }
    step((member - set) / 4);
    return isListed != isComplement;
}

void PatternMatcher::step(std::ptrdiff_t steps) {
    constexpr std::ptrdiff_t stepsPerCharge = 4096;
    steps_ += steps;
    if (steps_ >= stepsPerCharge)
        call_.charge(static_cast<double>(std::exchange(steps_, 0)) / stepsPerInstruction);
}

} // namespace orrery::lua
