#pragma once

#include "engine/physics/contacts/seams.h"
#include "engine/physics/dynamics/arena.h"
#include "engine/physics/dynamics/pairs.h"
#include "engine/physics/solver/parallel.h"

namespace orrery::rigid {

/// A pair, with the movers of its first and second body.
struct Couple {
    Pair* pair = nullptr;
    Index a = 0;
    Index b = 0;
    double size = 1;
    bool isDue = false;     // To be looked at.
    bool isCurrent = false; // It has been, in this substep.

    std::vector<Manifold>& manifolds() const { return pair->hasNext ? pair->next : pair->manifolds; }
};

/// Brings the manifolds of a group up to date. It keeps its lists between calls.
class ContactFinder {
public:
    explicit ContactFinder(const Engine& engine) : separator_(engine.separate) {}

    /// For a new group.
    void begin(const Arena& arena, std::span<const Couple> couples);
    /// Looks at the couples that are due, with the movers heading for these travels and turns. One that is current
    /// keeps what it has met on other courses. `elapsed` counts from the start of the step.
    void update(const Arena& arena, std::span<Couple> couples, std::span<const Twist> courses, double elapsed);

private:
    struct Tools {
        explicit Tools(Separator separator) : finder(separator) {}

        MeetingFinder finder;
        ManifoldMaker maker;
        std::vector<Manifold> old;
    };

    Separator separator_;
    Pool<Tools> tools_;
    std::vector<std::vector<Meeting>> meetings_; // By couple.
    std::vector<Supports> supports_;             // By mover.
    Buckets sides_;                              // By mover: twice the number of each of its couples, plus its side.
};

} // namespace orrery::rigid
