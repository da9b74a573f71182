#include "engine/recording/contact_replay.h"

#include "engine/world/scripts/script_step.h"

#include <algorithm>

namespace orrery {

std::vector<Contact> ContactReplay::at(const Recording& recording, std::int64_t step) {
    if (auto held = recording.contacts(step))
        return *std::move(held);
    if (step <= 0 || step > recording.lastStep() || !def_->needsStepping())
        return {};
    const auto checkpoint = recording.checkpointBefore(step);
    if (!leadsTo(step, checkpoint.get()))
        stepper_ = checkpoint ? std::make_unique<Stepper>(def_, recording.colliders(), checkpoint->state)
                              : std::make_unique<Stepper>(def_, recording.colliders());
    for (const RecordedStep& recorded : recording.steps(stepper_->state().step + 1, step)) {
        if (recorded.scripts)
            for (const ScriptCommand& command : recorded.scripts->commands)
                stepper_->apply(command);
        stepper_->step();
    }

    std::vector<Contact> contacts;
    std::ranges::copy_if(stepper_->contacts(), std::back_inserter(contacts),
                         [](const Contact& contact) { return contact.impulse > 0 || contact.gap <= touchingGap; });
    return contacts;
}

std::int64_t ContactReplay::stageTowards(const Recording& recording, std::int64_t step) const {
    if (recording.contacts(step))
        return step;
    const auto checkpoint = recording.checkpointBefore(step);
    const std::int64_t kept = checkpoint ? checkpoint->state.step : 0;
    const std::int64_t start = leadsTo(step, checkpoint.get()) ? stepper_->state().step : kept;
    return std::min(step, start + def_->checkpointInterval());
}

/// Whether going on from where it is beats starting from the checkpoint, if there is one.
bool ContactReplay::leadsTo(std::int64_t step, const Checkpoint* checkpoint) const {
    const std::int64_t reached = stepper_ ? stepper_->state().step : neverStep;
    return reached <= step && (!checkpoint || reached >= checkpoint->state.step);
}

} // namespace orrery
