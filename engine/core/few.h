#pragma once

#include <array>
#include <cstddef>

namespace orrery {

/// A short list that needs no allocation. It ignores what it has no room for.
template <class T, std::size_t Most>
class Few {
public:
    void add(const T& item) {
        if (size_ < Most)
            items_[size_++] = item;
    }
    void clear() { size_ = 0; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

private:
    std::size_t size_ = 0;
    std::array<T, Most> items_;
};

} // namespace orrery
