#include "app/cli/progress_line.h"

#include "app/cli/terminal.h"

#include <unistd.h>

#include <algorithm>

namespace orrery::cli {
namespace {

constexpr std::string_view wipeLine = "\r\033[K";

} // namespace

Progress ProgressLine::progress() {
    if (isatty(STDERR_FILENO) == 0)
        return {};
    return {.report = [this](double fraction, std::string_view activity) { show(fraction, activity); }};
}

void ProgressLine::clear() {
    const std::scoped_lock lock(mutex_);
    if (isShown_)
        fmt::print(stderr, "{}", wipeLine);
    isShown_ = false;
}

void ProgressLine::show(double fraction, std::string_view activity) {
    constexpr int barWidth = 24;
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (now < due_)
        return;
    due_ = now + std::chrono::milliseconds(100);
    isShown_ = true;
    const double done = fraction > 0 ? std::min(fraction, 1.0) : 0;
    const std::string bar(static_cast<std::size_t>(done * barWidth), '#');
    fmt::print(stderr, "{}[{:<{}}] {:3.0f}% {:.44}", wipeLine, bar, barWidth, 100 * done, printable(activity));
}

} // namespace orrery::cli
