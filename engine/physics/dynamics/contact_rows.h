#pragma once

#include "engine/physics/dynamics/arena.h"

namespace orrery::rigid {

/// A contact as rows: one for each point, then those of friction, which acts in the middle of the load, and of rolling.
class ContactRows {
public:
    ContactRows(const Arena& arena, const Touching& contact);

    Manifold& manifold() const { return manifold_; }
    Index count() const;
    double restitution() const { return a_.build->properties.restitutionWith(b_.build->properties); }
    /// Of the lighter way to move them.
    double mass() const;

    /// How fast a point opens at the movers' velocities.
    double speedAt(const Manifold::Point& point) const;
    /// That long after the start of the substep.
    double gapAt(const Manifold::Point& point, double seconds) const;

    /// `speeds` are the least at which each point must open; minus infinity leaves it out. With `isWarm` it starts
    /// from the forces of the last substep.
    void write(std::span<Row> rows, const Problem& problem, std::span<const double> speeds, bool isWarm) const;
    /// Once the movers have their velocities: keeps the forces for the next substep, and the gaps that it ends with.
    void read(std::span<const Row> rows, const Problem& problem) const;

private:
    struct Grip {
        Vec3 armA{0};
        Vec3 armB{0};
        Vec3 drift{0};
        double radius = 0; // At which it resists twisting.
    };

    Index slidingRows() const;
    Index rollingRows() const;
    Row pushAt(const Manifold::Point& point) const;
    Grip gripOf(std::span<const double> speeds, bool isWarm) const;
    void writeSliding(std::span<Row> rows, const Problem& problem, const Grip& grip, double load, bool isWarm) const;
    void writeRolling(std::span<Row> rows, const Grip& grip, double load, bool isWarm) const;

    const Arena& arena_;
    Manifold& manifold_;
    const Mover& a_;
    const Mover& b_;
    double size_;
};

} // namespace orrery::rigid
