#pragma once

namespace orrery {

/// Bounds a number, or each component of a vector. The default keeps products of a few values finite in a float.
struct Range {
    double min = -1e12;
    double max = 1e12;
};

} // namespace orrery
