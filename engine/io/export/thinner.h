#pragma once

#include "engine/io/export/curve.h"

namespace orrery::exporting {

/// Makes a linear curve from samples as they come, in constant time each. No component strays beyond the tolerance.
class Thinner {
public:
    explicit Thinner(double tolerance) : tolerance_(tolerance) {}

    void add(double time, const Vec4& value);
    const Vec4& last() const { return last_.value; }
    /// With a single key if it never changes.
    Curve finish() &&;

private:
    struct Sample {
        double time = 0;
        Vec4 value{0};
    };

    void keep(const Sample& sample);

    double tolerance_;
    Curve curve_;
    Sample kept_;
    Sample last_;
    /// The slopes from the last key that pass near every sample since.
    Vec4 lowest_{-infinity};
    Vec4 highest_{infinity};
};

} // namespace orrery::exporting
