#pragma once

#include "engine/footage/footage.h"

namespace orrery::captured {

/// Finds the bodies whose velocity changes by more than gravity, damping and their contacts can explain. A capture
/// holds no forces, so those must be the program's. It cannot judge a body that a joint holds.
class ForceWatch {
public:
    explicit ForceWatch(const WorldFootage& world);

    /// It looks only at a limited number of states, and at none if the capture has no contacts.
    bool isWatching() const { return effort_ > 0; }
    /// Takes the states of the cast at each step in turn. Reading can throw `Unreadable`.
    void see(std::int64_t step, std::span<const StateRow> states);
    /// By body of the cast: the first step that it reached in such a way.
    const std::map<std::size_t, std::int64_t>& pushed() const { return pushed_; }

private:
    struct Leeway;

    /// By body of the cast.
    std::unordered_map<std::size_t, Leeway> leewaysOf(std::int64_t step, std::span<const ContactRow> contacts) const;

    const WorldFootage& world_;
    std::unordered_map<Id, std::size_t> numbers_;
    std::vector<bool> isJoined_;
    std::int64_t effort_ = 2'000'000;
    std::vector<StateRow> before_;
    std::vector<ContactRow> earlierContacts_;
    std::map<std::size_t, std::int64_t> pushed_;
};

} // namespace orrery::captured
