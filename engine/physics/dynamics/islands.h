#pragma once

#include "engine/physics/dynamics/contact_finder.h"

namespace orrery::rigid {

/// Sorts a group into islands, and wakes them and puts them to sleep.
class Islands {
public:
    /// Lists the arena's contacts too.
    void find(Arena& arena, std::span<const Couple> couples);
    std::size_t count() const { return count_; }
    Island operator[](std::size_t index) const { return {movers_[index], contacts_[index], ties_[index]}; }

    /// Wakes each island in which anything moves, or which a motor or a body that is not dynamic disturbs. Returns
    /// whether any was asleep.
    bool rouse(Arena& arena, std::span<const Couple> couples) const;
    /// After a step: puts those to sleep that have been still for long enough. `speeds` are the movers' highest in it.
    void lull(Arena& arena, std::span<const double> speeds) const;

private:
    Unions unions_;
    std::vector<Index> numbers_; // By mover: its island.
    std::size_t count_ = 0;
    Buckets movers_;
    Buckets contacts_;
    Buckets ties_;
};

} // namespace orrery::rigid
