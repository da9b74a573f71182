#include "engine/simulation/run.h"

#include "engine/simulation/recorder.h"

namespace orrery {

Run::Run(std::shared_ptr<const WorldSpec> spec, std::shared_ptr<Recording> recording, std::shared_ptr<KnownSteps> known)
    : spec_(std::move(spec)), recording_(std::move(recording)),
      recorder_(std::make_unique<Recorder>(spec_, recording_, std::move(known))) {}

Run::~Run() = default;

void Run::want(std::int64_t step) {
    std::int64_t before = wanted_;
    while (before < step && !wanted_.compare_exchange_weak(before, step)) {
    }
}

void Run::advance() {
    recorder_->advance();
}

} // namespace orrery
