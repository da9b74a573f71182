#pragma once

#include "engine/curves/key_list.h"

namespace orrery {

/// Chooses the samples that linear keys must keep, as they come and in constant time each. No component of the others
/// strays beyond the tolerance. The first and the last are always needed.
class Thinner {
public:
    /// Spherical is for unit quaternions, and measures half the turn about each axis, in radians.
    enum class Blend : std::uint8_t { Straight, Spherical };
    struct Sample {
        double time = 0;
        Vec4 value{0};
    };

    Thinner(const Sample& first, double tolerance, Blend blend = Blend::Straight)
        : tolerance_(tolerance), blend_(blend), kept_(first), last_(first) {}

    /// Returns the sample before this one, if that turns out to be needed.
    std::optional<Sample> add(const Sample& sample);
    const Sample& last() const { return last_; }

private:
    /// From the last sample kept, in coordinates in which a blend from there is a straight line.
    Vec4 offsetOf(const Vec4& value) const;

    double tolerance_;
    Blend blend_;
    Sample kept_;
    Sample last_;
    /// The slopes from the last sample kept that pass near every one since.
    Vec4 lowest_{-infinity};
    Vec4 highest_{infinity};
};

/// Drops the linear keys, all vectors or all quaternions, that the others repeat to within a distance of `tolerance`.
/// Between quaternions, that is about half the angle in radians.
void thin(KeyList& keys, double tolerance);

} // namespace orrery
