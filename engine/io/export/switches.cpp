#include "engine/io/export/switches.h"

#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/clips.h"
#include "engine/timeline/evaluate.h"

#include <algorithm>
#include <set>

namespace orrery::exporting {

bool Switches::isOnAt(double time) const {
    return startsOn == ((std::ranges::upper_bound(times, time) - times.begin()) % 2 == 0);
}

void Switches::turn(double time, bool on) {
    if (time <= 0)
        startsOn = on;
    else if (on != isOnAt(time))
        times.push_back(time);
}

Switches both(const Switches& first, const Switches& second) {
    std::set<double> times(first.times.begin(), first.times.end());
    times.insert(second.times.begin(), second.times.end());
    Switches result{first.startsOn && second.startsOn};
    for (const double time : times)
        result.turn(time, first.isOnAt(time) && second.isOnAt(time));
    return result;
}

bool showsAt(const Node& node, double time) {
    return existsAt(node, time) && (node.type == NodeType::Morph || valueAt(node, attr::visible, time));
}

Switches showingOf(const Node& node, double until) {
    const Track* keyed = node.track(attr::visible);
    if (!keyed && !node.hasLifespan())
        return {showsAt(node, 0)};
    std::set<double> times{0, node.get(attr::spawn), node.get(attr::despawn)};
    if (keyed)
        for (const Key& key : unrolled(*keyed, until).keys)
            times.insert(key.time);
    Switches result;
    for (const double time : times)
        if (time >= 0 && time <= until)
            result.turn(time, showsAt(node, time + keyTimeTolerance));
    return result;
}

Curve gated(const Curve& curve, const Switches& switches) {
    if (switches == Switches())
        return curve;
    const bool steps = curve.interpolation == Curve::Interpolation::Step;
    const Curve open = steps ? curve : linearised(curve);
    std::set<double> times(open.times.begin(), open.times.end());
    times.insert(0);
    for (const double time : switches.times)
        times.insert({time, steps ? time : std::max(time - jumpTime, 0.0)});
    Curve result{open.interpolation};
    for (const double time : times)
        result.add(time, switches.isOnAt(time) ? open.at(time) : Vec4(0));
    return result;
}

} // namespace orrery::exporting
