#include "engine/authoring/animation/thinning.h"

#include "engine/timeline/evaluate.h"

#include <utility>

namespace orrery {

double separation(const AttributeInfo& attribute, const Value& first, const Value& second) {
    if (attribute.type != ValueType::Rotation)
        return distance(componentsOf(first), componentsOf(second));
    const Vec4 a = componentsOf(valueAs<Quat>(first));
    const Vec4 b = componentsOf(valueAs<Quat>(second));
    return std::min(length(a - b), length(a + b));
}

void thin(Track& track, double tolerance) {
    const std::vector<Key> keys = std::exchange(track.keys.edit(), {});
    if (keys.empty())
        return;
    track.keys.edit().push_back(keys.front());
    // The span from the last key kept to the next of `ends` is split at its worst key until none is too far off.
    std::vector<std::size_t> ends{keys.size() - 1};
    for (std::size_t start = 0; start + 1 < keys.size();) {
        const Track chord{track.attribute, {keys[start], keys[ends.back()]}};
        std::size_t worst = noIndex;
        double worstError = tolerance;
        for (std::size_t index = start + 1; index < ends.back(); ++index) {
            const double error = separation(*track.attribute, evaluate(chord, keys[index].time), keys[index].value);
            if (error > worstError) {
                worst = index;
                worstError = error;
            }
        }
        if (worst != noIndex) {
            ends.push_back(worst);
        } else {
            start = ends.back();
            ends.pop_back();
            track.keys.edit().push_back(keys[start]);
        }
    }
}

} // namespace orrery
