#pragma once

#include "engine/script/call.h"

#include <array>

namespace orrery::lua {

/// Matches Lua's patterns, and charges for each step. Lua's own matcher can be neither measured nor stopped.
class PatternMatcher {
public:
    /// Both texts must stay alive. A leading `^` is the caller's business.
    PatternMatcher(const Call& call, std::string_view subject, std::string_view pattern)
        : call_(call), first_(subject.data()), last_(first_ + subject.size()), pattern_(pattern.data()),
          patternEnd_(pattern_ + pattern.size()) {}
    ~PatternMatcher() { call_.vm().count(static_cast<double>(steps_) / stepsPerInstruction); }
    PatternMatcher(const PatternMatcher&) = delete;
    PatternMatcher& operator=(const PatternMatcher&) = delete;

    /// Whether a match starts at this offset. The rest tell of the last one that was found.
    bool matchesAt(std::size_t start);
    std::size_t end() const { return start_ + whole_.size(); }
    std::string_view whole() const { return whole_; }
    int captureCount() const { return captureCount_; }
    /// From 0. A pattern without captures has its whole match as the first.
    void pushCapture(int index) const;
    /// Pushes at least one, and says how many.
    int pushCaptures() const;

private:
    struct Capture {
        enum class State : std::uint8_t { Open, Closed, Position };
        State state;
        const char* start;
        const char* end;
    };

    static constexpr double stepsPerInstruction = 4;

    // Each of these gives the end of the whole match, or null. `at` is in the subject, and `item` in the pattern.
    const char* match(const char* at, const char* item);
    const char* matchItems(const char* at, const char* item);
    const char* openCapture(const char* at, const char* item);
    const char* closeCapture(const char* at, const char* item);
    const char* matchLongest(const char* at, const char* item, const char* quantifier);
    const char* matchShortest(const char* at, const char* item, const char* quantifier);

    // Each of these gives the end of one item's match, or null.
    const char* skipBalanced(const char* at, const char* brackets);
    const char* skipCopy(const char* at, int capture);
    const char* skipFrontier(const char* at, const char* set, const char* setEnd);

    const char* endOfClass(const char* item);
    bool isInClass(const char* at, const char* item, const char* itemEnd);
    bool isInSet(unsigned char letter, const char* set, const char* setEnd);
    void step(std::ptrdiff_t steps);

    const Call& call_;
    const char* first_;
    const char* last_;
    const char* pattern_;
    const char* patternEnd_;
    std::size_t start_ = 0;
    std::string_view whole_;
    std::array<Capture, 32> captures_;
    int captureCount_ = 0;
    int depth_ = 0;
    std::ptrdiff_t steps_ = 0; // Not yet charged.
};

} // namespace orrery::lua
