#pragma once

#include <box2d/box2d.h>

#include <array>

namespace orrery::flat {

/// The impulses that a joint ended one step with, which the solver starts the next from.
struct WarmStart {
    std::array<float, 5> impulses{};

    /// Both allow null.
    void read(b2Joint* joint);
    void write(b2Joint* joint) const;
};

} // namespace orrery::flat
