#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

namespace orrery::bench {

inline double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// `work` gets the number of the round, from 0.
inline double medianSeconds(int rounds, const std::function<void(int)>& work) {
    std::vector<double> seconds;
    seconds.reserve(static_cast<std::size_t>(rounds));
    for (int round = 0; round < rounds; ++round)
        seconds.push_back(secondsOf([&] { work(round); }));
    return median(std::move(seconds));
}

} // namespace orrery::bench
