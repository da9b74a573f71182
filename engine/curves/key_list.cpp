#include "engine/curves/key_list.h"

#include "engine/core/weak_cache.h"

#include <algorithm>

namespace orrery {
namespace {

constexpr std::size_t fewestShared = 32;
constexpr std::size_t usualRun = 128;
constexpr std::size_t longestRun = 8 * usualRun;

/// By the key's own time and not by its place, so that adding or removing one changes a single run.
bool endsRun(const Key& key) {
    return Digest::of(std::as_bytes(std::span(&key.time, 1))).low % usualRun == 0;
}

KeyList::Run sharedRun(std::span<const Key> keys) {
    static WeakCache<std::vector<Key>> runs;
    Hasher content;
    for (const Key& key : keys) {
        hashKey(content, key);
        content.addText(key.unknown);
    }
    return runs.get(content.digest(), [&] { return std::make_shared<std::vector<Key>>(keys.begin(), keys.end()); });
}

} // namespace

bool KeyList::operator==(const KeyList& other) const {
    return (shared_ && shared_ == other.shared_) || std::ranges::equal(*this, other);
}

std::vector<Key>& KeyList::edit() {
    own_.reserve(size());
    for (const Run& run : runs())
        own_.insert(own_.end(), run->begin(), run->end());
    shared_.reset();
    return own_;
}

void KeyList::share() {
    if (own_.size() < fewestShared)
        return;
    auto shared = std::make_shared<Shared>();
    for (std::size_t end = 1; end <= own_.size(); ++end) {
        const std::size_t start = shared->starts.back();
        if (end == own_.size() || end - start == longestRun || endsRun(own_[end - 1])) {
            shared->runs.push_back(sharedRun(std::span(own_).subspan(start, end - start)));
            shared->starts.push_back(end);
        }
    }
    shared_ = std::move(shared);
    own_ = std::vector<Key>();
}

const Key& KeyList::sharedKey(std::size_t index) const {
    const auto start = std::ranges::upper_bound(shared_->starts, index) - 1;
    return (*shared_->runs[static_cast<std::size_t>(start - shared_->starts.begin())])[index - *start];
}

} // namespace orrery
