#include "engine/scene/track.h"

#include <algorithm>
#include <cmath>

namespace orrery {

void Track::put(Key key) {
    key.time = folded(key.time);
    std::vector<Key>& list = keys.edit();
    const auto place = std::ranges::lower_bound(list, key.time - keyTimeTolerance, {}, &Key::time);
    if (place != list.end() && place->time <= key.time + keyTimeTolerance)
        *place = std::move(key);
    else
        list.insert(place, std::move(key));
}

const Key* Track::keyAt(double time) const {
    time = folded(time);
    const auto place = std::ranges::lower_bound(keys, time - keyTimeTolerance, {}, &Key::time);
    return place != keys.end() && place->time <= time + keyTimeTolerance ? &*place : nullptr;
}

} // namespace orrery
