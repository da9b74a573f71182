#include "engine/recording/verification.h"

#include "engine/world/scripts/scripted_world.h"

#include <algorithm>

namespace orrery {
namespace {

/// A stepper with its scripts, or one that repeats the commands of another's.
class Runner {
public:
    Runner(const std::shared_ptr<const WorldDef>& def, const std::shared_ptr<const Colliders>& colliders)
        : stepper_(def, colliders), scripts_(def->scripting ? std::make_unique<ScriptedWorld>(stepper_) : nullptr) {}
    Runner(const std::shared_ptr<const WorldDef>& def, const std::shared_ptr<const Colliders>& colliders,
           const Runner& leader)
        : stepper_(def, colliders, leader.state()), leader_(&leader) {}

    const StepperState& state() const { return stepper_.state(); }

    /// Returns why it cannot go on.
    std::optional<std::string> step() {
        commands_ = scripts_ ? scripts_->runScripts() : leader_ ? leader_->commands_ : nullptr;
        if (commands_ && commands_->error)
            return commands_->error->message;
        if (commands_ && leader_)
            for (const ScriptCommand& command : commands_->commands)
                stepper_.apply(command);
        const auto fault = stepper_.step();
        return fault ? std::optional(fault->cause) : std::nullopt;
    }

    Digest digestOf(std::size_t body) const {
        Hasher hasher;
        hasher.add(state().bodies[body].type, state().bodies[body].pose);
        if (const std::size_t slot = stepper_.def().bodies[body].slot; slot != noIndex)
            if (const auto& moving = state().frame[slot])
                hasher.add(moving->velocity, moving->angularVelocity, moving->sleeping, moving->grounded,
                           moving->contactForce);
        return hasher.digest();
    }

    std::vector<Digest> digests() const {
        std::vector<Digest> all(state().bodies.size());
        for (std::size_t body = 0; body < all.size(); ++body)
            all[body] = digestOf(body);
        return all;
    }

private:
    Stepper stepper_;
    std::unique_ptr<ScriptedWorld> scripts_;
    const Runner* leader_ = nullptr;
    std::shared_ptr<const ScriptStep> commands_;
};

/// Takes the next step with a run that has not diverged yet.
void follow(Runner& runner, std::span<const Digest> expected, std::int64_t step,
            std::optional<Divergence>& divergence) {
    if (divergence)
        return;
    if (runner.step()) {
        divergence = {step};
        return;
    }
    const std::vector<Digest> found = runner.digests();
    if (const auto differing = std::ranges::mismatch(found, expected).in1; differing != found.end())
        divergence = {step, static_cast<std::size_t>(differing - found.begin())};
}

} // namespace

Result<Verification> verify(const std::shared_ptr<const WorldDef>& def, double until, const Progress& progress) {
    const auto colliders = std::make_shared<Colliders>();
    for (const BodyDef& body : def->bodies)
        colliders->push_back(cook(body.collider));
    const std::int64_t last = def->needsStepping() ? def->firstStepFrom(until) : 0;
    Verification verdict;
    const auto note = [&](std::span<const Digest> digests) {
        Hasher hasher;
        hasher.add(verdict.hashes.empty() ? Digest() : verdict.hashes.back(), Digest::of(std::as_bytes(digests)));
        verdict.hashes.push_back(hasher.digest());
    };
    try {
        Runner first(def, colliders);
        Runner second(def, colliders);
        std::optional<Runner> resumed;
        note(first.digests());
        for (std::int64_t step = 1; step <= last && !(verdict.stop = first.step()); ++step) {
            ORRERY_TRY(progress.reach(static_cast<double>(step) / static_cast<double>(last), "Verifying"));
            const std::vector<Digest> digests = first.digests();
            note(digests);
            follow(second, digests, step, verdict.repeated);
            if (resumed) {
                follow(*resumed, digests, step, verdict.resumed);
            } else if (first.state().saved && step < last && 2 * (step + def->checkpointInterval()) > last) {
                resumed.emplace(def, colliders, first);
                verdict.resumedFrom = step;
            }
        }
    } catch (const std::runtime_error& error) {
        verdict.stop = error.what();
    }
    return verdict;
}

} // namespace orrery
