#pragma once

#include "engine/core/weak_cache.h"

#include <deque>

namespace orrery {

/// A `WeakCache` that itself holds the values that it made last, so that they outlast a moment in which nobody does.
template <class T>
class RecentCache {
public:
    /// `bytesOf` says roughly how large a value is.
    template <class Make, class Measure>
    std::shared_ptr<const T> get(const Digest& key, const Make& make, const Measure& bytesOf) {
        return known_.get(key, [&] {
            auto made = std::make_shared<const T>(make());
            const std::scoped_lock lock(mutex_);
            bytes_ += held_.emplace_back(made, overhead + bytesOf(*made)).second;
            for (; bytes_ > mostBytes && held_.size() > 1; held_.pop_front())
                bytes_ -= held_.front().second;
            return made;
        });
    }

private:
    static constexpr std::size_t mostBytes = std::size_t{16} << 20;
    static constexpr std::size_t overhead = 256;

    WeakCache<T> known_;
    std::mutex mutex_;
    std::deque<std::pair<std::shared_ptr<const T>, std::size_t>> held_;
    std::size_t bytes_ = 0;
};

} // namespace orrery
