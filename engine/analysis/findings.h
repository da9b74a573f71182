#pragma once

#include "engine/analysis/problem.h"
#include "engine/playback/playback.h"

#include <set>

namespace orrery {

struct Finding {
    ProblemKind kind = ProblemKind::Setup;
    std::size_t subject = 0; // A body of the def, or for a weak servo a joint.
    std::size_t other = noIndex;
    std::int64_t step = 0;
    std::string cause; // It follows the subject's path, and the other's path follows it.
    std::string remedy;
};

/// The problems of one world, with a subject at most once for each kind. Add those of a kind in order of time.
class Findings {
public:
    Findings(const Playback& playback, std::size_t world) : playback_(playback), world_(world) {}

    bool has(ProblemKind kind, std::size_t subject) const { return known_.contains({kind, subject}); }
    void add(const Finding& finding);
    const ProblemList& problems() const { return problems_; }

private:
    const Playback& playback_;
    std::size_t world_;
    std::set<std::pair<ProblemKind, std::size_t>> known_;
    ProblemList problems_;
};

/// In centimetres below a metre, and in millimetres below that.
std::string formatLength(double metres);
/// To three digits: "214 kN", "2.5 mm/s".
std::string formatAmount(double amount, std::string_view unit);
Problem::Place placeOf(const Playback& playback, std::size_t occurrence);

} // namespace orrery
