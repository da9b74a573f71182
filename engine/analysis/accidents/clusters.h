#pragma once

#include "engine/analysis/movements.h"

namespace orrery {

/// The dynamic bodies that move in one step, grouped by what they touch and are joined to.
class Clusters {
public:
    struct Cluster {
        std::span<const std::size_t> bodies;
        /// Something may give it energy: a push, a script, a field, a motor, a spring or a body that keys move.
        bool isDriven = false;
    };

    void update(const Movements& movements);
    std::span<const Cluster> all() const { return clusters_; }

private:
    std::size_t leaderOf(std::size_t body);
    void link(const Movements& movements, std::size_t body, std::size_t other);
    void followJoints(const Movements& movements);
    void followCommands(const Movements& movements);

    std::vector<std::size_t> leaders_; // By body. `noIndex` if it is in no cluster.
    std::vector<std::size_t> driven_;
    std::vector<std::size_t> members_;
    std::vector<Cluster> clusters_;
};

} // namespace orrery
