#pragma once

#include "engine/footage/footage.h"

/// Reads the rows of any step out of a capture's file. A file that has changed throws `Unreadable`.
namespace orrery::captured {

/// The states of some bodies of a world, which it takes to any step. One thread at a time.
class StateCursor {
public:
    using Numbering = std::unordered_map<Id, std::size_t>;

    /// Each body that has a number is at that place in `starts` until the capture moves it.
    StateCursor(std::shared_ptr<const WorldFootage> world, std::shared_ptr<const Numbering> numbering,
                std::shared_ptr<const std::vector<StateRow>> starts);
    /// Of all the bodies of the cast, in order.
    static StateCursor ofCast(const std::shared_ptr<const WorldFootage>& world);

    /// In metres. Those of bodies that do not exist at the step mean nothing.
    std::span<const StateRow> at(std::int64_t step);
    /// How many steps it would read to get there.
    std::int64_t distanceTo(std::int64_t step) const;

private:
    bool leadsTo(std::int64_t step) const;
    void apply(const Reel::StepMessage& message);

    std::shared_ptr<const WorldFootage> world_;
    std::shared_ptr<const Numbering> numbering_;
    std::shared_ptr<const std::vector<StateRow>> starts_;
    std::vector<StateRow> states_;
    std::int64_t step_ = neverStep;
    std::vector<std::byte> bytes_;
};

/// These two are in the world's unit.
std::vector<ContactRow> contactRowsAt(const WorldFootage& world, std::int64_t step);
std::vector<ReadingRow> readingRowsAt(const WorldFootage& world, std::int64_t step);

} // namespace orrery::captured
