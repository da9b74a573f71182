#pragma once

#include "engine/simulation/recording.h"
#include "engine/simulation/stepper.h"

namespace orrery {

/// Where a run can resume, with the steps that led there from the checkpoint before.
struct Checkpoint {
    StepperState state;
    std::vector<RecordedStep> steps;
};

} // namespace orrery
