#pragma once

#include "engine/core/digest.h"

#include <map>
#include <memory>
#include <mutex>

namespace orrery {

/// Lets any thread find a derived value again for as long as somebody still holds it.
template <class T>
class WeakCache {
public:
    template <class Make>
    std::shared_ptr<const T> get(const Digest& key, const Make& make) {
        if (auto known = find(key))
            return known;
        std::shared_ptr<const T> made = make();
        put(key, made);
        return made;
    }

    std::shared_ptr<const T> find(const Digest& key) {
        const std::scoped_lock lock(mutex_);
        const auto entry = entries_.find(key);
        return entry == entries_.end() ? nullptr : entry->second.lock();
    }

    void put(const Digest& key, const std::shared_ptr<const T>& value) {
        const std::scoped_lock lock(mutex_);
        if (entries_.size() > sweepAbove_) {
            std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
            sweepAbove_ = 2 * entries_.size() + 64;
        }
        entries_[key] = value;
    }

private:
    std::mutex mutex_;
    std::map<Digest, std::weak_ptr<const T>> entries_;
    std::size_t sweepAbove_ = 64;
};

} // namespace orrery
