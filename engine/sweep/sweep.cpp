#include "engine/sweep/sweep.h"

#include "engine/scene/attributes/script.h"
#include "engine/scene/attributes/settings.h"

namespace orrery {
namespace {

/// The captured world that it is part of. If nothing is simulated, everything is part of the capture.
std::optional<std::size_t> captureWith(const Settable& settable, const Playback& playback) {
    const auto isCaptured = [](const PlayedWorld& world) { return world.def->isCaptured(); };
    const auto first = std::ranges::find_if(playback.worlds, isCaptured);
    if (first == playback.worlds.end())
        return std::nullopt;
    for (std::size_t occurrence = 0; occurrence < playback.occurrences().size(); ++occurrence)
        if (const std::size_t world = playback.worldOf(occurrence);
            playback.occurrences()[occurrence].node->id == settable.node && isCaptured(playback.worlds[world]))
            return world;
    if (std::ranges::any_of(playback.worlds, [&](const PlayedWorld& world) { return world.run && !isCaptured(world); }))
        return std::nullopt;
    return static_cast<std::size_t>(first - playback.worlds.begin());
}

} // namespace

Result<Sweep> Sweep::of(const Playback& playback, const SweepRequest& request) {
    if (request.variations.empty())
        return fail("there is nothing to vary");
    if (request.measures.empty())
        return fail("there is nothing to measure");
    if (!(request.time >= 0 && request.time <= attr::duration.range.max))
        return fail("the time must be from 0 to {} seconds", attr::duration.range.max);
    Sweep sweep;
    sweep.timeline_ = playback.timeline;
    sweep.request_ = request;
    sweep.sceneWarnings_ = playback.warnings;
    for (const Variation& variation : request.variations)
        if (const Status added = sweep.addVariable(playback, variation); !added)
            return fail("cannot vary {}: {}", variation.name, added.error().message);
    for (const std::string& text : request.measures)
        if (const Status added = sweep.addMeasure(text); !added)
            return fail("cannot measure {}: {}", text, added.error().message);
    const auto size = sweep.countTrials();
    ORRERY_TRY(size);
    sweep.size_ = *size;
    for (const Variable& variable : sweep.variables_)
        sweep.warnOf(variable);
    return sweep;
}

Status Sweep::addVariable(const Playback& playback, const Variation& variation) {
    const auto variable = Variable::of(playback.scene(), variation);
    ORRERY_TRY(variable);
    if (const auto world = captureWith(variable->settable(), playback))
        return fail("world {} is captured, so it cannot be run again; Fork makes a scene of it that can",
                    playback.nameOf(*world));
    for (const Variable& earlier : variables_)
        if (earlier.settable().overlaps(variable->settable()))
            return fail("it is varied already, as {}", earlier.name());
    if (request_.goal && !variable->interval())
        return fail("a goal is sought in a range, and not in a list");
    if (isGrid() && variable->count() == 0)
        return fail("a grid needs a step, as in FROM:TO:STEP");
    if (!isGrid() && variable->count() > request_.limit)
        return fail("its steps are more than the limit of {} trials", request_.limit);
    variables_.push_back(*variable);
    return {};
}

Status Sweep::addMeasure(const std::string& text) {
    const auto measure = Measure::of(timeline_->scene(), text);
    ORRERY_TRY(measure);
    if (std::ranges::count(measures_, measure->name, &Measure::name) > 0)
        return fail("{} is measured already", measure->name);
    measures_.push_back(*measure);
    return {};
}

Result<std::size_t> Sweep::countTrials() const {
    if (request_.goal && variables_.size() > 1)
        return fail("a goal is sought by varying one value, and not {}", variables_.size());
    if (request_.goal)
        return std::max(variables_.front().count(), stretchesOfAPass) + 1 + mostRefinements;
    std::size_t count = request_.random ? request_.random->count : 1;
    for (const Variable& variable : variables_)
        if (isGrid() && count <= request_.limit)
            count *= variable.count();
    if (count > request_.limit)
        return fail("that is more than the limit of {} trials; take {}", request_.limit,
                    isGrid() ? "larger steps, or fewer trials at random" : "fewer");
    return count;
}

/// Of what makes a sweep seem to show that the value does not matter.
void Sweep::warnOf(const Variable& variable) {
    const Settable& settable = variable.settable();
    if (!settable.node)
        return;
    const Scene& scene = timeline_->scene();
    const Node& node = scene.node(*settable.node);
    const AttributeInfo& attribute = *settable.attribute;
    const bool isAlone =
        std::ranges::count(variables_, settable.node, [](const Variable& other) { return other.settable().node; }) == 1;
    if (node.track(attribute))
        warnings_.push_back(fmt::format("the trials drop the keys of {}", variable.name()));
    else if (&attribute == &attr::scriptParameters &&
             node.get(attr::scriptSource).find(settable.member) == std::string::npos)
        warnings_.push_back(fmt::format("the script never mentions the parameter of {}", variable.name()));
    else if (isAlone && attribute.appliesTo && !attribute.appliesTo(node))
        warnings_.push_back(fmt::format("{} does not apply to that node as it is", variable.name()));
}

Warnings Sweep::newWarningsOf(const Playback& playback) const {
    Warnings warnings = playback.warnings;
    std::erase_if(warnings,
                  [&](const std::string& warning) { return std::ranges::count(sceneWarnings_, warning) > 0; });
    return warnings;
}

TrialValues Sweep::valuesOf(std::size_t index) const {
    TrialValues values;
    for (std::size_t each = 0; each < variables_.size(); ++each) {
        const Variable& variable = variables_[each];
        values.push_back(variable.count() > 0 ? variable.valueAt(choiceOf(index, each))
                                              : Json(jsonNumber(variable.along(shareOf(index, each)))));
    }
    return values;
}

std::size_t Sweep::strideOf(std::size_t variable) const {
    std::size_t stride = 1;
    for (const Variable& later : std::span(variables_).subspan(variable + 1))
        stride *= later.count();
    return stride;
}

std::size_t Sweep::choiceOf(std::size_t index, std::size_t variable) const {
    const std::size_t count = variables_[variable].count();
    if (isGrid())
        return index / strideOf(variable) % count;
    return std::min(static_cast<std::size_t>(shareOf(index, variable) * static_cast<double>(count)), count - 1);
}

/// Uniform from 0 up to 1.
double Sweep::shareOf(std::size_t index, std::size_t variable) const {
    Hasher hasher;
    hasher.add(request_.random->seed, std::uint64_t{index}, std::uint64_t{variable});
    return static_cast<double>(hasher.digest().low >> 11) * 0x1p-53;
}

Result<Scene> Sweep::applied(const Scene& scene, const TrialValues& values) const {
    Scene changed = scene;
    for (std::size_t each = 0; each < variables_.size(); ++each) {
        auto next = variables_[each].settable().setIn(changed, values[each]);
        if (!next)
            return fail("cannot set {}: {}", variables_[each].name(), next.error().message);
        changed = *std::move(next);
    }
    return changed;
}

} // namespace orrery
