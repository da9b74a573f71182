#pragma once

#include "engine/curves/key.h"

#include <iterator>

namespace orrery {

/// A vector of keys that shares its storage. After `share`, equal runs of keys are held once by all lists, so the
/// versions of a long track cost only what differs between them.
class KeyList {
public:
    using Run = std::shared_ptr<const std::vector<Key>>;

    class Iterator {
    public:
        // NOLINTBEGIN(readability-identifier-naming)
        using value_type = Key;
        using difference_type = std::ptrdiff_t;
        using pointer = const Key*;
        using reference = const Key&;
        using iterator_category = std::random_access_iterator_tag;
        // NOLINTEND(readability-identifier-naming)

        Iterator() = default;
        Iterator(const KeyList* list, std::ptrdiff_t index) : list_(list), index_(index) {}

        const Key& operator*() const { return (*list_)[static_cast<std::size_t>(index_)]; }
        const Key* operator->() const { return &**this; }
        const Key& operator[](std::ptrdiff_t steps) const { return *(*this + steps); }
        Iterator operator+(std::ptrdiff_t steps) const { return {list_, index_ + steps}; }
        Iterator operator-(std::ptrdiff_t steps) const { return {list_, index_ - steps}; }
        friend Iterator operator+(std::ptrdiff_t steps, const Iterator& from) { return from + steps; }
        std::ptrdiff_t operator-(const Iterator& other) const { return index_ - other.index_; }
        Iterator& operator+=(std::ptrdiff_t steps) { return *this = *this + steps; }
        Iterator& operator-=(std::ptrdiff_t steps) { return *this = *this - steps; }
        Iterator& operator++() { return *this += 1; }
        Iterator& operator--() { return *this -= 1; }
        Iterator operator++(int) { return ++*this - 1; }
        Iterator operator--(int) { return --*this + 1; }
        auto operator<=>(const Iterator&) const = default;

    private:
        const KeyList* list_ = nullptr;
        std::ptrdiff_t index_ = 0;
    };

    KeyList() = default;
    KeyList(std::vector<Key> keys) : own_(std::move(keys)) {}
    KeyList(std::initializer_list<Key> keys) : own_(keys) {}

    std::size_t size() const { return shared_ ? shared_->starts.back() : own_.size(); }
    bool empty() const { return size() == 0; }
    const Key& operator[](std::size_t index) const { return shared_ ? sharedKey(index) : own_[index]; }
    const Key& front() const { return (*this)[0]; }
    const Key& back() const { return (*this)[size() - 1]; }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, static_cast<std::ptrdiff_t>(size())}; }
    bool operator==(const KeyList& other) const;

    /// Valid until `share`.
    std::vector<Key>& edit();
    /// A short list keeps its own keys.
    void share();
    /// None unless it is shared.
    std::span<const Run> runs() const { return shared_ ? shared_->runs : std::span<const Run>(); }

private:
    struct Shared {
        std::vector<Run> runs;
        std::vector<std::size_t> starts{0}; // Of each run, and then the size.
    };

    const Key& sharedKey(std::size_t index) const;

    std::vector<Key> own_;
    std::shared_ptr<const Shared> shared_;
};

} // namespace orrery
