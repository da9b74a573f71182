#pragma once

#include "engine/core/progress.h"

#include <chrono>
#include <mutex>

namespace orrery::cli {

/// Shows long work on one line of standard error if that is a terminal, and wipes the line when it ends.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    /// For any thread, while this lives. It has no `report` if there is no terminal.
    Progress progress();
    /// Call it before printing anything else.
    void clear();

private:
    void show(double fraction, std::string_view activity);

    std::mutex mutex_;
    /// Work that is over sooner shows nothing.
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
    bool isShown_ = false;
};

} // namespace orrery::cli
