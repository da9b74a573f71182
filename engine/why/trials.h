#pragma once

#include "engine/why/explanation.h"

namespace orrery {

/// One more run of a world with something changed, and what the explained body does in it.
struct Trial {
    enum class Kind : std::uint8_t { Without, Nudged, HalfStep, Backend };
    enum class Outcome : std::uint8_t { Same, Differs, Stays, Absent, Stopped };

    Kind kind = Kind::Without;
    Outcome outcome = Outcome::Same;
    double distance = 0; // Between where the body ends, and where it did.
    std::string title;   // "without that push", "with half the step".
    std::string text;    // A clause that follows the title.

    /// Whether it speaks for the explanation: by changing the motion without the cause, or else by not changing it.
    /// Nothing if the run stopped.
    std::optional<bool> passes() const {
        if (outcome == Outcome::Stopped)
            return std::nullopt;
        return (outcome == Outcome::Same) != (kind == Kind::Without);
    }
};

std::string_view nameOf(Trial::Kind kind);
std::string_view nameOf(Trial::Outcome outcome);

/// Whether the motion needs its first cause. Nothing if that could not be tried.
std::optional<bool> isConfirmed(std::span<const Trial> trials);
/// Whether it survives all the other changes. Nothing if none could be tried.
std::optional<bool> isRobust(std::span<const Trial> trials);

/// The heading that a list of the trials has before this one, such as "Confirmed". Empty for none.
std::string_view verdictBefore(const Trial& trial, std::span<const Trial> trials);
inline constexpr std::string_view whyCapturesHaveNoTrials = "a capture cannot be run again; fork it, and ask there";

/// Runs the world without the first cause, three times with nudges, with half the step, and on another backend. The
/// explanation must be of this playback. There are none for a capture, or without a cause.
Result<std::vector<Trial>> runTrials(const Playback& playback, const Explanation& explanation,
                                     const Progress& progress);

} // namespace orrery
