#include "engine/script/pattern_matcher.h"

#include <utility>

namespace orrery::lua {

PatternMatcher::PatternMatcher(const Call& call, std::string_view subject, std::string_view pattern)
    : call_(call), subject_(subject), pattern_(Pattern::parse(pattern)) {
    call.vm().chargeInLoop(call.state(), 4 + static_cast<double>(pattern.size() + pattern_.terms.size()));
}

bool PatternMatcher::matchesAt(std::size_t start) {
    start_ = at_ = start;
    choices_.clear();
    spend(1);
    for (term_ = 0; term_ < pattern_.terms.size(); ++term_) {
        spend(2);
        if (!pass(pattern_.terms[term_]) && !reviseChoice())
            return false;
    }
    return true;
}

void PatternMatcher::pushCapture(int index) const {
    const auto capture = static_cast<std::size_t>(index);
    if (capture >= pattern_.captureCount)
        call_.push(whole());
    else if (pattern_.isUnclosed[capture])
        call_.raise("unfinished capture");
    else if (pattern_.isPosition[capture])
        call_.push(captures_[capture].start + 1);
    else
        call_.push(textOf(captures_[capture]));
}

int PatternMatcher::pushCaptures() const {
    const int count = std::max(captureCount(), 1);
    luaL_checkstack(call_.state(), count, "too many captures");
    call_.vm().count(count);
    for (int index = 0; index < count; ++index)
        pushCapture(index);
    return count;
}

bool PatternMatcher::pass(const Term& term) {
    using enum Term::Kind;
    switch (term.kind) {
    case LongestRun: return passLongestRun(term);
    case ShortestRun: choices_.push_back({term_, at_, at_}); return true;
    case CaptureStart: captures_[term.capture].start = at_; return true;
    case CaptureEnd: captures_[term.capture].end = at_; return true;
    case Copy: return passCopy(term);
    case Balanced: return passBalanced(term);
    case Frontier: // A zero byte stands beyond each end of the subject.
        return !(at_ == 0 ? term.bytes[0] : hasAt(at_ - 1, term.bytes)) &&
               (at_ == subject_.size() ? term.bytes[0] : hasAt(at_, term.bytes));
    case SubjectEnd: return at_ == subject_.size();
    case Flaw: break;
    }
    call_.raise("{}", pattern_.flaw);
}

bool PatternMatcher::passLongestRun(const Term& term) {
    const std::size_t from = at_;
    while ((term.mayRepeat || at_ == from) && hasAt(at_, term.bytes))
        ++at_;
    spend((at_ - from) / 2);
    const std::size_t earliestEnd = from + (term.mayBeEmpty ? 0 : 1);
    if (at_ > earliestEnd)
        choices_.push_back({term_, at_, earliestEnd});
    return at_ >= earliestEnd;
}

bool PatternMatcher::passCopy(const Term& term) {
    const std::string_view original = textOf(captures_[term.capture]);
    const std::string_view copy = subject_.substr(at_, original.size());
    spend(copy.size() / 32);
    at_ += copy.size();
    return copy == original;
}

bool PatternMatcher::passBalanced(const Term& term) {
    if (!subject_.substr(at_).starts_with(term.opener))
        return false;
    const std::size_t from = at_++;
    std::ptrdiff_t depth = 1;
    for (; depth > 0 && at_ < subject_.size(); ++at_)
        depth += subject_[at_] == term.closer ? -1 : static_cast<int>(subject_[at_] == term.opener);
    spend((at_ - from) / 2);
    return depth == 0;
}

bool PatternMatcher::reviseChoice() {
    for (; !choices_.empty(); choices_.pop_back()) {
        Choice& choice = choices_.back();
        const Term& run = pattern_.terms[choice.term];
        const bool grows = run.kind == Term::Kind::ShortestRun;
        if (grows ? hasAt(choice.end, run.bytes) : choice.end > choice.earliestEnd) {
            at_ = grows ? ++choice.end : --choice.end;
            term_ = choice.term;
            return true;
        }
    }
    return false;
}

bool PatternMatcher::hasAt(std::size_t offset, const ByteSet& bytes) const {
    return offset < subject_.size() && bytes[static_cast<unsigned char>(subject_[offset])];
}

void PatternMatcher::spend(std::size_t steps) {
    constexpr std::size_t stepsPerCharge = 4096;
    steps_ += steps;
    if (steps_ >= stepsPerCharge)
        call_.charge(static_cast<double>(std::exchange(steps_, 0)) / stepsPerInstruction);
}

} // namespace orrery::lua
