#include "engine/physics/dynamics/pairs.h"

#include "engine/physics/solver/parallel.h"

#include <algorithm>

namespace orrery::rigid {

Pair* Pairs::find(Index a, Index b) {
    const std::pair key(std::min(a, b), std::max(a, b));
    const auto found = std::ranges::lower_bound(list_, key, {}, &Pair::key);
    return found != list_.end() && found->key() == key ? &*found : nullptr;
}

void Pairs::setBounds(Index body, const Bounds& bounds, double pace) {
    bounds_.resize(std::max<std::size_t>(bounds_.size(), body + 1));
    rooms_.resize(bounds_.size());
    bounds_[body] = bounds;
    const Bounds& room = rooms_[body];
    const double margin = 0.1 * smallest(glm::max(bounds.size(), largest(bounds.size()) / 20)) + 2 * pace;
    if (contains(room, bounds) && contains(bounds.grown(8 * margin), room))
        return;
    rooms_[body] = bounds.grown(margin);
    broadphase_->set(body, rooms_[body]);
    moved_.push_back(body);
}

void Pairs::remove(Index body) {
    std::erase_if(list_, [&](const Pair& pair) { return pair.low == body || pair.high == body; });
    if (body >= rooms_.size() || rooms_[body].isEmpty())
        return;
    broadphase_->remove(body);
    bounds_[body] = rooms_[body] = {};
    std::erase(moved_, body);
}

void Pairs::update(const Filter& mayCollide) {
    if (moved_.empty())
        return;
    broadphase_->prepare();
    found_.resize(std::max(found_.size(), moved_.size()));
    forEach(moved_.size(), 32, [&](std::size_t index) {
        const Index body = moved_[index];
        found_[index].clear();
        broadphase_->find(rooms_[body], found_[index]);
        std::erase_if(found_[index], [&](Index other) {
            return other == body || !overlap(rooms_[body], rooms_[other]) || find(body, other) ||
                   !mayCollide(body, other);
        });
    });
    keys_.clear();
    for (std::size_t index = 0; index < moved_.size(); ++index)
        for (const Index other : found_[index])
            keys_.emplace_back(std::minmax(moved_[index], other));
    moved_.clear();
    if (keys_.empty())
        return;
    std::ranges::sort(keys_);
    keys_.erase(std::ranges::unique(keys_).begin(), keys_.end());

    merged_.clear();
    auto key = keys_.begin();
    const auto addNewBefore = [&](std::pair<Index, Index> limit) {
        for (; key != keys_.end() && *key < limit; ++key)
            merged_.push_back({key->first, key->second});
    };
    for (Pair& pair : list_) {
        addNewBefore(pair.key());
        if (pair.isNear || !pair.manifolds.empty() || overlap(rooms_[pair.low], rooms_[pair.high]))
            merged_.push_back(std::move(pair));
    }
    addNewBefore({nobody, nobody});
    list_.swap(merged_);
}

} // namespace orrery::rigid
