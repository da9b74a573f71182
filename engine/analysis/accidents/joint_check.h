#pragma once

#include "engine/analysis/accidents/accident.h"
#include "engine/analysis/movements.h"

namespace orrery {

/// A joint whose error is beyond this has come apart.
double apartFor(const Movements& movements, const WorldJoint& joint);

/// Finds joints that stay apart, or are torn apart by the whole size of a body. One stands for all of an assembly.
class JointCheck {
public:
    void check(const Movements& movements, Accidents& accidents);

private:
    struct Gap {
        std::int64_t since = 0;
        std::int64_t worstStep = 0;
        double widest = 0;
        bool isClosing = false; // It began apart, as one that closes a loop may, and has only shrunk.
        std::size_t assembly = noIndex;
    };

    std::map<std::size_t, Gap> gaps_; // By joint.
    std::int64_t checkedAt_ = 0;
};

} // namespace orrery
