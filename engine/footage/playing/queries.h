#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/world/scripts/script_step.h"

namespace orrery::captured {

/// Reads the queries that a program made after one step. The hits are the program's. Where it found nothing, the query
/// is asked again here, for the reasons.
class QueryReader {
public:
    QueryReader(const Roles& roles, std::int64_t step, const FrameOnDemand& frame)
        : roles_(roles), step_(step), frame_(frame) {}

    /// What follows the world's ID.
    LogEntry read(Wire& wire);

private:
    std::vector<Hit> readHits(Wire& wire, const Query& query) const;
    std::vector<Skipped> whatItPassed(const Query& query, bool seesTriggers);
    void poseBodies();

    const Roles& roles_;
    std::int64_t step_;
    const FrameOnDemand& frame_;
    std::shared_ptr<const Colliders> colliders_; // Null until the bodies are posed.
    std::vector<QueryTarget> targets_;
    std::vector<std::size_t> bodies_; // Of those.
};

} // namespace orrery::captured
