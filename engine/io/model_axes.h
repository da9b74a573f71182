#pragma once

#include "engine/core/math.h"
#include "engine/core/result.h"

namespace orrery {

/// How a model's file measures space.
struct ModelAxes {
    double unit = 1; // In metres.
    int up = 1;      // 0 for X, 1 for Y, 2 for Z.

    /// Such as "mm, Z up".
    std::string description() const;
    bool operator==(const ModelAxes&) const = default;
};

/// For a file whose axis 0, 1 or 2 points up.
Mat3 turnToYUp(int axis);

/// From "mm", "in" and the like, or a number of metres. Both fail with what the text should have been.
Result<double> readUnit(const std::string& text);
Result<int> readUpAxis(const std::string& text);

} // namespace orrery
