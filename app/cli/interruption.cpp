#include "app/cli/interruption.h"

#include <semaphore.h>

#include <array>
#include <atomic>
#include <csignal>

namespace orrery::cli {
namespace {

constexpr std::array handled{SIGINT, SIGTERM, SIGHUP};

sem_t wake; // Posting it is safe in a handler, and requesting a stop is not.
std::atomic<int> received = 0;

void onSignal(int number) {
    received = number;
    std::signal(number, SIG_DFL); // A second one does not wait.
    sem_post(&wake);
}

} // namespace

Interruption::Interruption() {
    sem_init(&wake, 0, 0);
    for (const int number : handled)
        if (std::signal(number, onSignal) == SIG_IGN)
            std::signal(number, SIG_IGN);
    watcher_ = std::thread([this] {
        while (sem_wait(&wake) != 0) {
        }
        stop_.request_stop();
    });
}

Interruption::~Interruption() {
    for (const int number : handled)
        if (std::signal(number, SIG_DFL) == SIG_IGN)
            std::signal(number, SIG_IGN);
    sem_post(&wake);
    watcher_.join();
    if (received != 0)
        std::raise(received);
}

} // namespace orrery::cli
