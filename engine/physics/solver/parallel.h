#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace orrery::rigid {

void forRangesOnThreads(std::size_t count, std::size_t grain,
                        const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(first, end)` for ranges that make up the count, on any threads. A count up to the grain is one range.
template <class Work>
void forRanges(std::size_t count, std::size_t grain, const Work& work) {
    if (count <= grain)
        work(std::size_t{0}, count);
    else
        forRangesOnThreads(count, grain, std::cref(work));
}

template <class Work>
void forEach(std::size_t count, std::size_t grain, const Work& work) {
    forRanges(count, grain, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index)
            work(index);
    });
}

/// Lends out objects for the sake of the memory that they keep. A thread that waits takes on other work, so one object
/// for each thread would not do.
template <class T>
class Pool {
public:
    struct Return {
        Pool* pool;
        void operator()(T* item) const {
            const std::scoped_lock lock(pool->mutex_);
            pool->idle_.emplace_back(item);
        }
    };

    /// The arguments make one if none is idle.
    template <class... Args>
    std::unique_ptr<T, Return> borrow(Args&... args) {
        const std::scoped_lock lock(mutex_);
        if (idle_.empty())
            idle_.push_back(std::make_unique<T>(args...));
        std::unique_ptr<T, Return> item(idle_.back().release(), {this});
        idle_.pop_back();
        return item;
    }

private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<T>> idle_;
};

} // namespace orrery::rigid
