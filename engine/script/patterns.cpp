#include "engine/script/libraries.h"
#include "engine/script/pattern_matcher.h"

#include <cstring>

/// The functions of the string library that take a pattern.
namespace orrery::lua {
namespace {

constexpr double bytesSearchedPerInstruction = 16;

/// A number counts as a text, as everywhere in that library.
std::string_view textAt(lua_State* state, int index) {
    std::size_t size = 0;
    const char* start = luaL_checklstring(state, index, &size);
    return {start, size};
}

/// As an offset, which may lie past the end.
std::size_t startAt(lua_State* state, int index, std::string_view subject) {
    const lua_Integer position = luaL_optinteger(state, index, 1);
    return static_cast<std::size_t>(position < 0 ? std::max<lua_Integer>(std::ssize(subject) + position, 0)
                                                 : std::max<lua_Integer>(position, 1) - 1);
}

bool takeAnchor(std::string_view& pattern) {
    const bool isAnchored = pattern.starts_with('^');
    pattern.remove_prefix(isAnchored ? 1 : 0);
    return isAnchored;
}

int findPlain(Call& call, std::string_view subject, std::string_view wanted, std::size_t start) {
    const char* from = subject.data() + start;
    const auto* found = static_cast<const char*>(memmem(from, subject.size() - start, wanted.data(), wanted.size()));
    const char* reached = found ? found + wanted.size() : subject.data() + subject.size();
    call.charge(static_cast<double>(reached - from) / bytesSearchedPerInstruction);
    return found ? call.give(found - subject.data() + 1, reached - subject.data()) : call.give(nullptr);
}

bool isPlain(Call& call, std::string_view pattern) {
    const std::size_t special = pattern.find_first_of("^$*+?.([%-");
    call.charge(static_cast<double>(std::min(special, pattern.size())) / 2);
    return special == std::string_view::npos;
}

enum class Wanted : bool { Captures, PlaceAndCaptures };

int search(Call& call, Wanted wanted) {
    lua_State* state = call.state();
    const std::string_view subject = textAt(state, 1);
    std::string_view pattern = textAt(state, 2);
    std::size_t start = startAt(state, 3, subject);
    if (start > subject.size())
        return call.give(nullptr);
    if (wanted == Wanted::PlaceAndCaptures && (lua_toboolean(state, 4) != 0 || isPlain(call, pattern)))
        return findPlain(call, subject, pattern, start);

    const std::size_t lastStart = takeAnchor(pattern) ? start : subject.size();
    for (PatternMatcher matcher(call, subject, pattern); start <= lastStart; ++start) {
        if (!matcher.matchesAt(start))
            continue;
        if (wanted == Wanted::Captures)
            return matcher.pushCaptures();
        call.give(start + 1, matcher.end());
        return 2 + (matcher.captureCount() > 0 ? matcher.pushCaptures() : 0);
    }
    return call.give(nullptr);
}

/// Its upvalues are the subject, the pattern, where to go on, and whether a match ended there.
int nextMatch(lua_State* state) {
    const Call call(state);
    const std::string_view subject = call.text(lua_upvalueindex(1));
    const auto from = static_cast<std::size_t>(lua_tointeger(state, lua_upvalueindex(3)));
    const bool followsMatch = lua_toboolean(state, lua_upvalueindex(4)) != 0;
    PatternMatcher matcher(call, subject, call.text(lua_upvalueindex(2)));
    for (std::size_t start = from; start <= subject.size(); ++start) {
        if (!matcher.matchesAt(start) || (followsMatch && matcher.end() == from))
            continue;
        call.give(matcher.end(), true);
        lua_replace(state, lua_upvalueindex(4));
        lua_replace(state, lua_upvalueindex(3));
        return matcher.pushCaptures();
    }
    return 0;
}

int eachMatch(Call& call) {
    lua_State* state = call.state();
    const std::string_view subject = textAt(state, 1);
    textAt(state, 2);
    const std::size_t start = startAt(state, 3, subject);
    lua_settop(state, 2);
    call.give(start, false);
    lua_pushcclosure(state, nextMatch, 4);
    return 1;
}

void addText(luaL_Buffer& result, std::string_view text) {
    luaL_addlstring(&result, text.data(), text.size());
}

void addFilledIn(Call& call, luaL_Buffer& result, const PatternMatcher& matcher, std::string_view form) {
    for (std::size_t at = form.find('%'); at != std::string_view::npos; at = form.find('%')) {
        addText(result, form.substr(0, at));
        const char code = at + 1 < form.size() ? form[at + 1] : ' ';
        if (code == '%' || code == '0') {
            addText(result, code == '%' ? "%" : matcher.whole());
        } else if (code < '1' || code > '9') {
            call.raise("invalid use of '%' in replacement string");
        } else if (code - '0' > std::max(matcher.captureCount(), 1)) {
            call.raise("invalid capture index %{}", code);
        } else {
            matcher.pushCapture(code - '1');
            luaL_addvalue(&result);
        }
        call.vm().chargeInLoop(call.state(), 2);
        form.remove_prefix(at + 2);
    }
    addText(result, form);
}

/// The replacement is the third argument.
void addReplacement(Call& call, luaL_Buffer& result, const PatternMatcher& matcher) {
    lua_State* state = call.state();
    if (lua_isfunction(state, 3)) {
        lua_pushvalue(state, 3);
        lua_call(state, matcher.pushCaptures(), 1);
    } else if (lua_istable(state, 3)) {
        matcher.pushCapture(0);
        lua_gettable(state, 3);
    } else {
        return addFilledIn(call, result, matcher, textAt(state, 3));
    }
    if (lua_toboolean(state, -1) == 0) {
        lua_pop(state, 1);
        return addText(result, matcher.whole());
    }
    if (lua_isstring(state, -1) == 0)
        call.raise("invalid replacement value (a {})", luaL_typename(state, -1));
    luaL_addvalue(&result);
}

int substitute(Call& call) {
    lua_State* state = call.state();
    const std::string_view subject = textAt(state, 1);
    std::string_view pattern = textAt(state, 2);
    const lua_Integer most = luaL_optinteger(state, 4, std::ssize(subject) + 1);
    luaL_argexpected(state, lua_isstring(state, 3) != 0 || lua_istable(state, 3) || lua_isfunction(state, 3), 3,
                     "string/function/table");
    const bool isAnchored = takeAnchor(pattern);
    PatternMatcher matcher(call, subject, pattern);
    luaL_Buffer result;
    luaL_buffinit(state, &result);
    lua_Integer count = 0;
    std::size_t copied = 0; // Up to the end of the last match.
    for (std::size_t start = 0; start <= subject.size() && count < most;) {
        if (matcher.matchesAt(start) && (count == 0 || matcher.end() != copied)) {
            addText(result, subject.substr(copied, start - copied));
            addReplacement(call, result, matcher);
            call.vm().chargeInLoop(state, 1);
            start = copied = matcher.end();
            ++count;
        } else {
            ++start;
        }
        if (isAnchored)
            break;
    }
    if (count == 0) {
        lua_pushvalue(state, 1);
    } else {
        addText(result, subject.substr(copied));
        luaL_pushresult(&result);
    }
    return 1 + call.give(count);
}

} // namespace

void meterPatterns(Call& call) {
    replace(call, "string", "find", [](Call& own) { return search(own, Wanted::PlaceAndCaptures); });
    replace(call, "string", "match", [](Call& own) { return search(own, Wanted::Captures); });
    replace(call, "string", "gmatch", eachMatch);
    replace(call, "string", "gsub", substitute);
}

} // namespace orrery::lua
