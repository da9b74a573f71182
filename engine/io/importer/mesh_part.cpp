#include "engine/io/importer/mesh_part.h"

#include <utility>

namespace orrery {

void Influences::add(std::size_t vertex, std::size_t bone, float weight) {
    if (vertex >= weights_.size() || !(weight > 0 && weight <= Range{}.max))
        return;
    Vec4f& weights = weights_[vertex];
    int weakest = 0;
    for (int place = 1; place < 4; ++place)
        if (weights[place] < weights[weakest])
            weakest = place;
    if (weight > weights[weakest]) {
        weights[weakest] = weight;
        bones_[vertex][weakest] = static_cast<float>(bone);
    }
}

Quads Influences::weights() const {
    std::vector<Vec4f> shares = weights_;
    for (Vec4f& share : shares)
        if (const float sum = share.x + share.y + share.z + share.w; sum > 0)
            share /= sum;
    return Quads(std::move(shares));
}

} // namespace orrery
