#pragma once

#include "engine/analysis/problem.h"

#include <map>

namespace orrery {

/// Something that has gone wrong during a run, before it is put into words.
struct Accident {
    ProblemKind kind = ProblemKind::Crushing;
    std::size_t subject = 0;     // A body of the def, or the joint that comes apart.
    std::size_t other = noIndex; // A body.
    std::size_t anvil = noIndex; // What `other` crushes it against.
    std::int64_t step = 0;       // At which it began.
    std::int64_t worstStep = 0;
    double severity = 0;
    std::array<double, 2> figures{}; // Their names are with its words.
};

/// The worst accident of each kind for each subject.
class Accidents {
public:
    /// Subjects that give the same `group` count as one.
    void note(const Accident& accident, std::size_t group = noIndex) {
        Accident& known = worst_[{accident.kind, group == noIndex ? accident.subject : group}];
        // What happens again in much the same way is told of the first time.
        if (accident.severity >= known.severity * (accident.step == known.step ? 1 : 1.1))
            known = accident;
    }
    bool has(ProblemKind kind, std::size_t group) const { return worst_.contains({kind, group}); }
    const auto& byGroup() const { return worst_; }

private:
    std::map<std::pair<ProblemKind, std::size_t>, Accident> worst_;
};

} // namespace orrery
