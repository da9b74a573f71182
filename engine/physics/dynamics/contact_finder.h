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
    Index live = 0;         // How many of its manifolds are not over. They come first.
    bool isDue = false;     // To be looked at.
    bool isCurrent = false; // It has been, in this substep.

    std::vector<Manifold>& manifolds() const { return pair->hasNext ? pair->next : pair->manifolds; }
};

/// Brings the manifolds of a group up to date. It keeps its lists between calls.
class ContactFinder {
public:
    explicit ContactFinder(const Engine& engine) : narrowphase_(engine.narrowphase) {}

    /// For a new group.
    void begin(const Arena& arena, std::span<const Couple> couples);
    /// Looks at the couples that are due, with the movers heading for these travels and turns. One that is current
    /// keeps what it has met on other courses. `elapsed` counts from the start of the step.
    void update(const Arena& arena, std::span<Couple> couples, std::span<const Twist> courses, double elapsed);

private:
    struct Tools {
        explicit Tools(const Narrowphase& narrowphase) : finder(narrowphase) {}

        MeetingFinder finder;
        ManifoldMaker maker;
        std::vector<Manifold> old;
    };

    /// What is worked out once about each mover.
    struct Outlook {
        std::optional<Piece> onlyPiece;
        Vec3 travel{0};
        Vec3 turn{0};
        Vec3 swing{0};
        double slack = 0;
        bool isContinuous = true;
        bool isSteady = true; // Enough to stay flush with its neighbours.
    };

    static Outlook outlookOf(const Mover& mover, const Twist& course, double seconds, double elapsed);
    static void makeManifolds(const Arena& arena, Couple& couple, std::span<const Meeting> meetings, Tools& tools,
                              double elapsed);
    Approach approachOf(const Arena& arena, const Couple& couple) const;

    Narrowphase narrowphase_;
    std::vector<Outlook> outlooks_; // By mover.
    Pool<Tools> tools_;
    std::vector<std::vector<Meeting>> meetings_; // By couple.
    std::vector<Supports> supports_;             // By mover.
    Buckets sides_;                              // By mover: twice the number of each of its couples, plus its side.
};

} // namespace orrery::rigid
