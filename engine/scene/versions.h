#pragma once

#include <cstdint>

namespace orrery {

/// Which version counters a change advances.
struct Impact {
    bool topology = false;
    bool geometry = false;
    bool material = false;
    bool assignment = false;

    void add(const Impact& other) {
        topology |= other.topology;
        geometry |= other.geometry;
        material |= other.material;
        assignment |= other.assignment;
    }
};

/// Counters that only grow, even through undo, so that a reader can tell what may have changed. They are not saved.
struct Versions {
    std::uint64_t topology = 0;
    std::uint64_t geometry = 0;
    std::uint64_t material = 0;
    std::uint64_t assignment = 0;

    Versions advanced(const Impact& impact) const {
        return {topology + impact.topology, geometry + impact.geometry, material + impact.material,
                assignment + impact.assignment};
    }
    bool operator==(const Versions&) const = default;
};

} // namespace orrery
