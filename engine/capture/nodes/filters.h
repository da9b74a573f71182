#pragma once

#include "engine/footage/footage.h"
#include "engine/scene/node.h"

#include <set>

namespace orrery::captured {

/// Says in `collider.groups` and `collider.ignores` which bodies of a world a program keeps apart. A body that changes
/// its filter is kept from all that it ever is.
class Filters {
public:
    Filters(const WorldInfo& world, std::span<const BodyInfo* const> bodies);

    /// Whether there are too many kinds of filter to compare, so that layers and masks are left out.
    bool areTooMany() const;
    /// Those of one body.
    void setOn(Node& node, std::span<const BodyInfo* const> versions) const;

private:
    std::map<Filter, std::vector<Filter>> strangers_; // Those that each passes through.
    std::set<Id> singledOut_;
};

} // namespace orrery::captured
