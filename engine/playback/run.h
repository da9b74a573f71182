#pragma once

#include "engine/recording/frame_source.h"

#include <atomic>

namespace orrery {

/// One world being recorded as far as anybody wants it. The source, and so a backend's world, dies with the run.
class Run {
public:
    Run(std::shared_ptr<Recording> recording, std::unique_ptr<FrameSource> source)
        : recording_(std::move(recording)), source_(std::move(source)) {}

    const Recording& recording() const { return *recording_; }
    /// A run on the same recording that has no source, for keeping a result without keeping it running.
    std::shared_ptr<Run> idleCopy() const { return std::make_shared<Run>(recording_, nullptr); }

    /// Any thread may ask for more steps.
    void want(std::int64_t step);
    bool hasWork() const { return source_ && !recording_->isSettled(wanted_); }
    /// It must have a source. One thread at a time.
    void advance() { source_->advance(*recording_); }

private:
    std::shared_ptr<Recording> recording_;
    std::unique_ptr<FrameSource> source_;
    std::atomic<std::int64_t> wanted_ = -1;
};

} // namespace orrery
