#pragma once

#include <stop_token>
#include <thread>

namespace orrery::cli {

/// While it lives, SIGINT, SIGTERM and SIGHUP cancel its token, so that work can remove its scratch files. The signal
/// then takes effect as it ends. One at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    std::thread watcher_;
};

} // namespace orrery::cli
