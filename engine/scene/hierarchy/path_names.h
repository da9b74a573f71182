#pragma once

#include "engine/scene/hierarchy/occurrences.h"

#include <unordered_map>

namespace orrery {

/// Gives what `formatPath` does, but numbers each set of siblings only once.
class PathNames {
public:
    explicit PathNames(const Occurrences& occurrences) : occurrences_(occurrences) {}

    std::string of(std::size_t occurrence);
    /// The last step of that.
    const std::string& stepOf(std::size_t occurrence);

private:
    const Occurrences& occurrences_;
    std::unordered_map<std::size_t, std::string> steps_; // By occurrence.
};

} // namespace orrery
