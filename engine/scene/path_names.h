#pragma once

#include "engine/scene/occurrences.h"

#include <unordered_map>

namespace orrery {

/// Gives what `formatPath` and `parsePath` do, but numbers each set of siblings only once.
class PathNames {
public:
    explicit PathNames(const Occurrences& occurrences) : occurrences_(occurrences) {}

    std::string of(std::size_t occurrence);
    /// The text starts with a slash. `noIndex` if it names no occurrence.
    std::size_t find(std::string_view text);

private:
    using Family = std::unordered_map<std::string, std::size_t>; // The children, by their steps.

    const Family& familyOf(std::size_t parent);

    const Occurrences& occurrences_;
    std::unordered_map<std::size_t, Family> families_;
    std::unordered_map<std::size_t, std::string> steps_; // Of the children in those families.
};

} // namespace orrery
