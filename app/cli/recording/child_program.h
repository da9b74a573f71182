#pragma once

#include "engine/io/files/pending_file.h"

#include <csignal>
#include <optional>
#include <vector>

namespace orrery::cli {

/// A program that runs in this process's stead: with its input, output and environment, and getting its signals.
class ChildProgram {
public:
    struct Signal {
        int number = 0;
        bool isFromTerminal = false;
    };

    /// The program will find its signals set up as they are now.
    ChildProgram();

    /// From then on, signals to this process wait for `nextSignal`.
    Status start(const std::vector<std::string>& command);
    /// Readable when there is a signal, or the program has ended.
    int signalSource() const { return signals_.number(); }
    std::optional<Signal> nextSignal();
    void passOn(const Signal& signal) const;
    /// Once it has ended: its status, or 128 plus the signal that ended it.
    std::optional<int> exitStatus() const;

private:
    struct sigaction onChild_{};
    struct sigaction onLargeFile_{};
    Descriptor signals_;
    pid_t process_ = 0;
};

} // namespace orrery::cli
