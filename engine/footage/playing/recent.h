#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>

namespace orrery::captured {

/// Keeps what was made for the last few steps that any thread asked for.
template <class T>
class Recent {
public:
    template <class Make>
    std::shared_ptr<const T> get(std::int64_t step, const Make& make) {
        {
            const std::scoped_lock lock(mutex_);
            for (const auto& [known, value] : entries_)
                if (value && known == step)
                    return value;
        }
        std::shared_ptr<const T> made = make();
        const std::scoped_lock lock(mutex_);
        entries_[count_++ % entries_.size()] = {step, made};
        return made;
    }

private:
    std::mutex mutex_;
    std::array<std::pair<std::int64_t, std::shared_ptr<const T>>, 8> entries_;
    std::size_t count_ = 0;
};

} // namespace orrery::captured
