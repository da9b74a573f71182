#pragma once

#include "engine/footage/playing/casting.h"
#include "engine/world/scripts/commands.h"

namespace orrery::captured {

/// What a program has done to its bodies and joints since they started, told as what a script would have set.
class Changes {
public:
    explicit Changes(const Roles& roles);

    /// Null for none.
    std::shared_ptr<const Alterations> at(std::int64_t step) const;

private:
    /// A property of a body that is not always the same.
    struct Varying {
        std::size_t body = 0;
        std::size_t row = 0; // Of the table of those that can change.
    };

    void addDrives(std::int64_t step, Alterations& alterations) const;

    const Roles& roles_;
    std::vector<Varying> varying_;
    std::vector<std::size_t> driven_; // Joints.
};

} // namespace orrery::captured
