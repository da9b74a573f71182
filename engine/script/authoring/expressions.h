#pragma once

#include "engine/io/json/json.h"
#include "engine/playback/simulation.h"

#include <memory>

namespace orrery {

/// Answers Lua expressions about one scene, which they can read and not change. It simulates on the caller's thread,
/// and gives up when `runStoppable` says so.
class Expressions {
public:
    static constexpr std::int64_t mostInstructions = 100'000'000;

    Expressions(const Scene& scene, SimulationOptions options);
    ~Expressions();

    /// Fails with its syntax error.
    static Status check(std::string_view source);

    /// The recordings that the expressions read. A world may have stopped earlier.
    Result<std::shared_ptr<const Playback>> simulate(double until);
    /// An expression, or statements that return a value, with the scene held at that time. None sees another's globals.
    Result<Json> evaluate(std::string_view source, double time);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace orrery
