#pragma once

#include "engine/physics/dynamics/island_problem.h"

namespace orrery::rigid {

/// Resolves the impacts of a substep in the order in which they happen. Each is solved together with the joints and
/// dead contacts that it is felt through at once, and a knock crosses bouncy contacts one after another.
class Impacts {
public:
    /// Changes the movers' velocities, and gives them the offsets that make up for how late that happened.
    void resolve(Arena& arena, const Island& island, IslandProblem& solver);

private:
    struct Hit {
        double time = 0;
        Index contact = 0;
        double window = 0; // Another that is this much earlier is at the same time.
    };
    /// Of movers that feel a blow at once.
    struct Cluster {
        std::optional<double> time; // Of its hits in this round.
        bool isWaiting = false;     // For a hit that has to come first.
    };

    std::optional<Hit> hitOf(const Arena& arena, Index index) const;
    bool isFirm(const Arena& arena, Index index) const;
    double latestOf(const Touching& contact) const;
    void chooseHits(const Arena& arena, const Island& island, bool takesAll);
    void strike(Arena& arena, IslandProblem& solver);
    IslandProblem::Speeds speedsAfter(const Arena& arena, Index index) const;

    // These three are by mover or contact of the arena, and only those of the island are of use.
    std::vector<Index> members_;                  // Its place in the island.
    std::vector<double> latest_;                  // The time of its last impact.
    std::vector<std::optional<double>> hitTimes_; // In this round.

    std::vector<Hit> hits_;
    Unions unions_;
    std::vector<Cluster> clusters_; // By root.
    std::vector<Index> movers_;     // These three take part in the round.
    std::vector<Index> contacts_;
    std::vector<Index> ties_;
};

} // namespace orrery::rigid
