#pragma once

#include "engine/geometry/decomposition/enclosure.h"

namespace orrery {

/// The faces of a hull, for telling quickly what is inside it.
class HullPlanes {
public:
    explicit HullPlanes(const Mesh& hull);

    bool contains(const Vec3& point, double margin = 0) const;

private:
    std::vector<Vec4> planes_; // An outward normal, and less how far along it the face is.
};

/// Measures how far hulls stand off a shape, in the frame of its axes.
class Gauge {
public:
    /// `precision` is the tolerance as a share of the shape's width. The enclosure must outlive the gauge.
    Gauge(const Enclosure& enclosure, double precision);

    const Enclosure& enclosure() const { return enclosure_; }
    double tolerance() const { return tolerance_; }
    /// Or `least`, if that is more. It passes over the points of which `isKnown` says that they are no further off.
    double standOff(const Mesh& hull, double least, const std::function<bool(const Vec3&)>& isKnown = {}) const;

private:
    /// A point in the air near the surface. These find the holes that are too narrow for the points on a hull.
    struct Witness {
        Vec3 point;
        double gap;
    };

    double gapOfWitnessesIn(const Mesh& hull, double least) const;

    const Enclosure& enclosure_;
    double tolerance_;
    std::vector<Witness> witnesses_; // In order of X.
};

/// Visits about that many points, spread evenly over the triangles, each with its normal.
void spreadOver(const Mesh& mesh, double count, const std::function<void(const Vec3&, const Vec3&)>& visit);

} // namespace orrery
