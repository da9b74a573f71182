#pragma once

#include "engine/physics/solver/block_matrix.h"
#include "engine/physics/solver/problem.h"

#include <optional>

namespace orrery::rigid {

/// Solves all the rows of a problem at once, whatever its masses. Each row becomes a stiff spring that yields at its
/// bounds, and Newton's method finds the velocities of least energy. Each round then preloads the springs with their
/// impulses, until they no longer give: the method of the augmented Lagrangian.
class ExactSolver {
public:
    struct Effort {
        double tolerance = 0;         // Of the speed of a row.
        double frictionTolerance = 0; // Of the speed that the change of a bound stands for.
        std::size_t mostWork = 0;     // Roughly, in products of blocks.
    };

    /// For new bodies or blocks. Refuses a problem of which one factoring takes more products of blocks than this.
    bool arrange(const Problem& problem, std::size_t mostCost);
    /// After the masses have changed, or the rows altogether. Otherwise a solve takes up where the last left off.
    void startAfresh();
    /// It starts from the rows' guesses. Returns how far the worst row is from its speed, or infinity if it got
    /// nowhere.
    double solve(Problem& problem, const Effort& effort);
    /// After `solve`. If each body were held by springs of these stiffnesses against turning, this is about the square
    /// of the frequency of the quickest swing that the rows allow.
    double quickestSwing(std::span<const Mat3> stiffnesses);

private:
    struct Spring {
        Vec6 ofA{}; // The row, without its locked axes.
        Vec6 ofB{};
        Index a = 0;
        Index b = 0;
        Index lead = nobody;
        double mobility = 0;
        double leastGive = 0;
        double give = 0; // Speed for each unit of impulse beyond the preload.
        double stiffness = 0;
        double curvature = 0; // What the next step takes its stiffness to be.
        double least = 0;
        double most = 0;
        double wanted = 0; // Its impulse if it had no bounds.
        double slope = 0;  // Of its speed, along the direction of search.
        bool holds = false;
    };

    /// The other half of a geared spring.
    struct Lead {
        Vec6 ofA{};
        Vec6 ofB{};
        Index a = 0;
        Index b = 0;
    };

    double speedOf(const Spring& spring, std::span<const Vec6> velocities) const;
    void load(const Problem& problem);
    void stiffen(const Problem& problem);
    /// Returns the most that a spring gave, and whether any could be stiffer.
    std::pair<double, bool> preload(Problem& problem) const;
    double setBounds(const Problem& problem, double share);
    /// Returns whether any spring began or ceased to hold.
    bool measure(const Problem& problem);
    /// Returns the steps that it took, if it got there.
    std::optional<int> minimise(const Problem& problem, bool trustsGuesses);
    void factor(const Problem& problem);
    void addLeadToMatrix(const Spring& spring);
    void findDirection(const Problem& problem);
    double searchLine(const Problem& problem);

    BlockMatrix matrix_;
    std::vector<BlockMatrix::Link> links_;
    std::vector<Spring> springs_;  // By row.
    std::vector<Lead> leads_;      // By gear.
    std::vector<double> factored_; // By row: its stiffness in the factors.
    std::vector<Vec6> velocities_; // These two are by body.
    std::vector<Vec6> direction_;
    double stiffness_ = 0; // Of contacts, against their own mass.
    double leastGain_ = 0; // Of energy, that is worth a step.
    std::ptrdiff_t workLeft_ = 0;
};

} // namespace orrery::rigid
