#include "engine/analysis/accidents/accident_scan.h"

#include "engine/analysis/accidents/teleport_check.h"

namespace orrery {

void AccidentScan::check(const Findings& findings) {
    movements_.update();
    if (movements_.walk().step() == 0)
        return;
    clusters_.update(movements_);
    checkTeleports(movements_, accidents_);
    depths_.check(findings, accidents_);
    jitter_.check(movements_, accidents_);
    joints_.check(movements_, accidents_);
    energy_.check(clusters_, accidents_);
    rest_.check(movements_, clusters_);
}

std::vector<Accident> AccidentScan::found(const Findings& findings) const {
    using enum ProblemKind;
    std::set<std::size_t> jittering;
    std::vector<Accident> all;
    for (const auto& [group, accident] : accidents_.byGroup()) {
        const ProblemKind kind = accident.kind;
        const std::size_t body = accident.subject;
        if (kind == Jitter)
            jittering.insert(body);
        const bool follows =
            ((kind == Penetration || kind == Jitter || kind == Restless) && accidents_.has(Crushing, body)) ||
            (kind == Penetration && findings.has(Tunnelling, body)) || (kind == Restless && jittering.contains(body));
        if (!follows)
            all.push_back(accident);
    }
    return all;
}

} // namespace orrery
