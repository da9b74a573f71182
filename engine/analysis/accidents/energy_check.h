#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/accidents/clusters.h"

namespace orrery {

/// Keeps the books of each cluster that nothing drives, and finds those whose energy grows. A captured program's forces
/// are not recorded, so there a gain counts only where a contact or a joint is seen to be at fault.
class EnergyCheck {
public:
    explicit EnergyCheck(const Movements& movements) : movements_(movements), walk_(movements.walk()) {}

    void check(const Clusters& clusters, Accidents& accidents);

private:
    struct Account {
        double surplus = 0; // Its share of its cluster's. A loss is remembered briefly, since a rebound may repay it.
        std::optional<std::int64_t> since;
    };

    void balance(std::span<const std::size_t> bodies, Accidents& accidents);
    /// Of a capture.
    bool isAtFault(std::span<const std::size_t> bodies);

    const Movements& movements_;
    const WorldWalk& walk_;
    std::vector<Account> accounts_;
    std::optional<std::set<std::size_t>> atFault_; // In this step, once it is asked for.
};

} // namespace orrery
