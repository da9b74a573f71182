#include "engine/io/importer/mesh_part.h"

#include <utility>

namespace orrery {

void Influences::add(std::size_t vertex, std::size_t bone, float weight) {
    if (vertex >= counts_.size() || !(weight > 0 && weight <= Range{}.max))
        return;
    const std::size_t set = counts_[vertex] / 4;
    const auto place = static_cast<int>(counts_[vertex]++ % 4);
    if (set == bones_.size()) {
        bones_.emplace_back(counts_.size(), Vec4f(0));
        weights_.emplace_back(counts_.size(), Vec4f(0));
    }
    bones_[set][vertex][place] = static_cast<float>(bone);
    weights_[set][vertex][place] = weight;
}

std::vector<BoneSet> Influences::sets() const {
    std::vector<float> sums(counts_.size(), 0);
    for (const std::vector<Vec4f>& weights : weights_)
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
            sums[vertex] += weights[vertex].x + weights[vertex].y + weights[vertex].z + weights[vertex].w;
    std::vector<BoneSet> all;
    for (std::vector<Vec4f> shares : weights_) {
        for (std::size_t vertex = 0; vertex < sums.size(); ++vertex)
            if (sums[vertex] > 0)
                shares[vertex] /= sums[vertex];
        all.push_back({Quads(bones_[all.size()]), Quads(std::move(shares))});
    }
    return all;
}

} // namespace orrery
