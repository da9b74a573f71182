#include "engine/timeline/evaluate.h"

#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>

namespace orrery {

Value valueAt(const Node& node, const AttributeInfo& attribute, Time time) {
    const Track* track = node.track(attribute);
    return track && time ? evaluate(*track, *time) : node.attributes.value(attribute);
}

Transform transformAt(const Node& node, Time time) {
    return {valueAt(node, attr::position, time), valueAt(node, attr::rotation, time), valueAt(node, attr::scale, time)};
}

bool existsAt(const Node& node, Time time) {
    return !time || (*time >= node.get(attr::spawn) && *time < node.get(attr::despawn));
}

} // namespace orrery
