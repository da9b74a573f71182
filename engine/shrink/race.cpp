#include "engine/shrink/race.h"

#include <future>
#include <map>
#include <mutex>

namespace orrery::shrinking {

std::size_t firstWhere(std::size_t count, unsigned threads, const std::stop_token& cancel,
                       const std::function<bool(std::size_t, const std::stop_token&)>& holds) {
    std::mutex mutex;
    std::size_t next = 0;
    std::size_t winner = noIndex;
    std::map<std::size_t, std::stop_source> running;
    const auto work = [&] {
        std::unique_lock lock(mutex);
        while (next < std::min(count, winner) && !cancel.stop_requested()) {
            const std::size_t index = next++;
            std::stop_source stop = running[index];
            lock.unlock();
            const std::stop_callback forward(cancel, [&stop] { stop.request_stop(); });
            const bool isTrue = holds(index, stop.get_token());
            lock.lock();
            running.erase(index);
            if (isTrue && index < winner) {
                winner = index;
                for (auto later = running.upper_bound(index); later != running.end(); ++later)
                    later->second.request_stop();
            }
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, count))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
    return winner;
}

} // namespace orrery::shrinking
