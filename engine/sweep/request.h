#pragma once

#include "engine/core/result.h"

#include <optional>
#include <variant>

namespace orrery {

inline constexpr std::size_t mostTrials = 1'000'000;

/// Numbers from one end to the other, both included.
struct Interval {
    double from = 0;
    double to = 0;
    std::optional<double> step; // It leads from `from` towards `to`.

    Status check() const;
};

/// What to vary, before any scene is known.
struct Variation {
    std::string name;                           // Of a Settable.
    std::variant<Interval, std::string> values; // The text is a list.

    /// From `NAME=FROM:TO:STEP`, `NAME=FROM:TO` or `NAME=LIST`.
    static Result<Variation> parse(std::string_view text);
    /// What `parse` takes.
    std::string text() const;
};

/// Trials at random, in place of the whole grid.
struct RandomTrials {
    std::size_t count = 0;
    std::uint64_t seed = 1;
};

/// What the first measure should be.
struct Goal {
    double target = 0;
    std::optional<double> tolerance;

    double allowance() const;
};

struct SweepRequest {
    std::vector<Variation> variations;
    std::vector<std::string> measures; // Each `PATH:FIELD` or `lua:EXPRESSION`, after an optional `LABEL=`.
    double time = 0;
    std::optional<RandomTrials> random;
    std::optional<Goal> goal;
    std::size_t limit = mostTrials;
    bool wantsGhosts = false;

    /// The call of `orrery sweep` that does the same.
    std::string commandLine(std::string_view file) const;
};

/// The `number`th of every `count` trials, counting from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

} // namespace orrery
