#pragma once

#include "engine/script/call.h"
#include "engine/script/pattern.h"

#include <array>

namespace orrery::lua {

/// Matches Lua's patterns, and charges for each step. Lua's own matcher can be neither measured nor stopped.
class PatternMatcher {
public:
    /// The subject must stay alive. A leading `^` is the caller's business.
    PatternMatcher(const Call& call, std::string_view subject, std::string_view pattern);
    ~PatternMatcher() { call_.vm().count(static_cast<double>(steps_) / stepsPerInstruction); }
    PatternMatcher(const PatternMatcher&) = delete;
    PatternMatcher& operator=(const PatternMatcher&) = delete;

    /// Whether a match starts at this offset. The rest tell of that match.
    bool matchesAt(std::size_t start);
    std::size_t end() const { return at_; }
    std::string_view whole() const { return subject_.substr(start_, at_ - start_); }
    int captureCount() const { return static_cast<int>(pattern_.captureCount); }
    /// From 0. A pattern without captures has its whole match as the first.
    void pushCapture(int index) const;
    /// Pushes at least one, and says how many.
    int pushCaptures() const;

private:
    using Term = Pattern::Term;

    struct Span {
        std::size_t start;
        std::size_t end;
    };

    /// A run that could still take another length.
    struct Choice {
        std::size_t term;
        std::size_t end;
        std::size_t earliestEnd;
    };

    static constexpr double stepsPerInstruction = 4;

    // Each of these moves `at_` past the term, or gives false.
    bool pass(const Term& term);
    bool passLongestRun(const Term& term);
    bool passCopy(const Term& term);
    bool passBalanced(const Term& term);

    /// Goes back to the latest run that has another length, and takes that.
    bool reviseChoice();
    bool hasAt(std::size_t offset, const ByteSet& bytes) const;
    std::string_view textOf(const Span& span) const { return subject_.substr(span.start, span.end - span.start); }
    void spend(std::size_t steps);

    const Call& call_;
    std::string_view subject_;
    Pattern pattern_;
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::size_t term_ = 0;
    std::vector<Choice> choices_;
    std::array<Span, Pattern::mostCaptures> captures_{};
    std::size_t steps_ = 0; // Not yet charged.
};

} // namespace orrery::lua
