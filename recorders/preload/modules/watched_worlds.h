#pragma once

#include "recorders/preload/module.h"

#include <atomic>
#include <cerrno>
#include <cfenv>
#include <exception>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace orrery::preload {

inline std::atomic<const Host*> theHost = nullptr;
inline std::atomic<bool> hasRunOutOfMemory = false;
inline thread_local bool isAtWork = false;

/// Does a recorder's work so that the program cannot tell: not by `errno`, a floating-point trap or an exception.
/// It does nothing if it is entered again, as when a signal's handler calls `exit`, which destroys a world.
template <class Work>
void unnoticed(const Work& work) {
    if (isAtWork || hasRunOutOfMemory)
        return;
    isAtWork = true;
    const int programsError = errno;
    std::fenv_t programsEnvironment;
    std::feholdexcept(&programsEnvironment);
    try {
        work();
    } catch (const std::exception&) {
        hasRunOutOfMemory = true;
    }
    std::fesetenv(&programsEnvironment);
    errno = programsError;
    isAtWork = false;
}

/// What a module keeps for each of the program's worlds, by its address.
template <class Watch>
class WatchedWorlds {
public:
    /// It is never destroyed, since the program's static worlds go last.
    static WatchedWorlds& all() {
        static auto& worlds = *new WatchedWorlds;
        return worlds;
    }

    std::shared_ptr<Watch> find(const void* world) {
        if (isAtWork)
            return nullptr;
        const std::scoped_lock lock(mutex_);
        const auto found = watches_.find(world);
        return found == watches_.end() ? nullptr : found->second;
    }

    template <class Make>
    std::shared_ptr<Watch> findOrAdd(const void* world, const Make& make) {
        const std::scoped_lock lock(mutex_);
        std::shared_ptr<Watch>& watch = watches_[world];
        if (!watch)
            watch = make();
        return watch;
    }

    void erase(const void* world) {
        const std::scoped_lock lock(mutex_);
        watches_.erase(world);
    }

private:
    std::mutex mutex_;
    std::unordered_map<const void*, std::shared_ptr<Watch>> watches_;
};

template <class Signature>
Function erased(Signature* function) {
    return reinterpret_cast<Function>(function);
}

} // namespace orrery::preload
