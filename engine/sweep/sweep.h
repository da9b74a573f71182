#pragma once

#include "engine/sweep/measure.h"
#include "engine/sweep/variable.h"

namespace orrery {

/// One for each variable.
using TrialValues = std::vector<Json>;

/// A request that is checked against a scene. It never changes, so any thread may read it.
class Sweep {
public:
    static Result<Sweep> of(const Playback& playback, const SweepRequest& request);

    const Timeline& timeline() const { return *timeline_; }
    const SweepRequest& request() const { return request_; }
    const std::vector<Variable>& variables() const { return variables_; }
    const std::vector<Measure>& measures() const { return measures_; }
    const Warnings& warnings() const { return warnings_; }
    /// Those of a trial's playback that the scene as it is does not have.
    Warnings newWarningsOf(const Playback& playback) const;

    /// With a goal, this is the most that it may take, and the values are its seeker's to choose.
    std::size_t size() const { return size_; }
    bool isGrid() const { return !request_.random && !request_.goal; }
    /// They depend on the index alone, whichever other trials are run. On a grid, the last variable changes fastest.
    TrialValues valuesOf(std::size_t index) const;
    /// On a grid, how many trials pass before a variable changes.
    std::size_t strideOf(std::size_t variable) const;
    /// Which of its values a variable has. It must have a count.
    std::size_t choiceOf(std::size_t index, std::size_t variable) const;
    /// As `--set` would leave it.
    Result<Scene> applied(const Scene& scene, const TrialValues& values) const;

private:
    Status addVariable(const Playback& playback, const Variation& variation);
    Status addMeasure(const std::string& text);
    Result<std::size_t> countTrials() const;
    double shareOf(std::size_t index, std::size_t variable) const;
    void warnOf(const Variable& variable);

    std::shared_ptr<const Timeline> timeline_;
    SweepRequest request_;
    std::vector<Variable> variables_;
    std::vector<Measure> measures_;
    Warnings warnings_;
    Warnings sceneWarnings_;
    std::size_t size_ = 0;
};

/// How many trials a search for a goal may take after its first pass, and into how many stretches that pass cuts an
/// interval that has no step.
inline constexpr std::size_t mostRefinements = 200;
inline constexpr std::size_t stretchesOfAPass = 16;

} // namespace orrery
