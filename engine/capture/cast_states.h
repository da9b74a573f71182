#pragma once

#include "engine/footage/playing/step_reader.h"

namespace orrery::captured {

/// The bodies of a captured world at any step, or between two as the window shows them. Seeking can throw `Unreadable`.
class CastStates {
public:
    explicit CastStates(const std::shared_ptr<const WorldFootage>& world)
        : cast_(world->cast), earlier_(StateCursor::ofCast(world)), later_(earlier_) {}

    void seek(double step);
    /// These take a body's number in the cast.
    bool exists(std::size_t body) const { return cast_->bodies[body].life.contains(step_); }
    bool isLost(std::size_t body) const { return from_[body].isLost(); }
    BodyState stateOf(std::size_t body) const;

private:
    std::shared_ptr<const Cast> cast_;
    StateCursor earlier_;
    StateCursor later_;
    std::int64_t step_ = 0;
    double fraction_ = 0;
    std::span<const StateRow> from_;
    std::span<const StateRow> to_;
};

} // namespace orrery::captured
