#pragma once

#include "engine/core/ids.h"
#include "engine/world/scripts/script_step.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

/// The gravest first.
enum class ProblemKind : std::uint8_t {
    NonFinite,
    ScriptError,
    Stopped,
    Crushing,
    EnergyGain,
    JointApart,
    Teleport,
    Penetration,
    Jitter,
    JointAcrossWorlds,
    Setup,
    ImpossibleInertia,
    Overlap,
    Tunnelling,
    EndlessFall,
    WeakServo,
    Restless
};

struct ProblemKindInfo {
    std::string_view name;
    std::string_view title;
};

inline constexpr std::array<ProblemKindInfo, 17> problemKinds{{{"non_finite", "Blows up"},
                                                               {"script_error", "Script error"},
                                                               {"stopped", "World stops"},
                                                               {"crushing", "Crushing"},
                                                               {"energy_gain", "Energy from nowhere"},
                                                               {"joint_apart", "Joint comes apart"},
                                                               {"teleport", "Teleported inside"},
                                                               {"penetration", "Sinks in"},
                                                               {"jitter", "Jitter"},
                                                               {"joint_across_worlds", "Joint across worlds"},
                                                               {"setup", "Setup"},
                                                               {"impossible_inertia", "Impossible inertia"},
                                                               {"overlap", "Starts overlapping"},
                                                               {"tunnelling", "Tunnelling"},
                                                               {"endless_fall", "Falls for ever"},
                                                               {"weak_servo", "Servo too weak"},
                                                               {"restless", "Never settles"}}};

constexpr const ProblemKindInfo& infoOf(ProblemKind kind) {
    return problemKinds[static_cast<std::size_t>(kind)];
}

/// It refers to no playback, so it can be shown while the next one is checked.
struct Problem {
    /// Empty for none.
    struct Place {
        Path path;
        std::string name;

        bool operator==(const Place&) const = default;
    };

    /// A number that the cause gives in words, in SI units.
    struct Figure {
        std::string_view name;
        double value = 0;

        bool operator==(const Figure&) const = default;
    };

    ProblemKind kind = ProblemKind::Setup;
    Place node;
    Place other;                // What it overlaps or passes through.
    std::string world;          // Empty if it concerns none.
    std::optional<double> time; // None if it holds at all times.
    std::string cause;          // These two are clauses that stand on their own.
    std::string remedy;
    std::optional<double> worstTime; // These three are of an accident, which begins at `time`.
    double severity = 0;             // It compares accidents of one kind.
    std::vector<Figure> figures;

    bool stopsItsWorld() const { return kind <= ProblemKind::Stopped; }
    bool operator==(const Problem&) const = default;
};

struct ProblemList {
    static constexpr std::size_t mostOfAKind = 20;

    std::vector<Problem> listed;                             // By kind, severity and time.
    std::array<std::size_t, problemKinds.size()> unlisted{}; // By kind.

    std::size_t total() const;
    bool operator==(const ProblemList&) const = default;
};

} // namespace orrery
