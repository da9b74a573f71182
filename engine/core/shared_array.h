#pragma once

#include "engine/core/digest.h"

#include <memory>
#include <vector>

namespace orrery {

/// Immutable bulk data that is copied and compared in constant time.
template <class T>
class SharedArray {
public:
    using Item = T;

    SharedArray() = default;
    explicit SharedArray(std::vector<T> items) {
        if (!items.empty()) {
            const Digest digest = Digest::of(std::as_bytes(std::span(items)));
            data_ = std::make_shared<const Data>(Data{std::move(items), digest});
        }
    }

    std::span<const T> items() const { return data_ ? std::span<const T>(data_->items) : std::span<const T>(); }
    auto begin() const { return items().begin(); }
    auto end() const { return items().end(); }
    std::size_t size() const { return items().size(); }
    bool empty() const { return !data_; }
    const T& operator[](std::size_t index) const { return data_->items[index]; }
    Digest digest() const { return data_ ? data_->digest : Digest{}; }
    bool operator==(const SharedArray& other) const { return digest() == other.digest(); }

private:
    struct Data {
        std::vector<T> items;
        Digest digest;
    };
    std::shared_ptr<const Data> data_;
};

using Bytes = SharedArray<std::uint8_t>;
using Numbers = SharedArray<double>;
using Integers = SharedArray<std::int64_t>;

} // namespace orrery
