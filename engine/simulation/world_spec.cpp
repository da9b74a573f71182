#include "engine/simulation/world_spec.h"

#include "engine/timeline/evaluate.h"

#include <ranges>

namespace orrery {
namespace {

void hashMotion(Hasher& hasher, const Node& node) {
    for (const AttributeInfo* attribute :
         std::initializer_list<const AttributeInfo*>{&attr::position, &attr::rotation, &attr::scale}) {
        const Track* track = node.track(*attribute);
        hasher.add(track != nullptr);
        if (track)
            hashTrack(hasher, *track);
        else
            hashValue(hasher, node.attributes.value(*attribute));
    }
}

} // namespace

Digest WorldSpec::digest() const {
    Hasher hasher;
    hasher.addText(backend.name);
    hasher.add(stepsPerSecond, solverIterations, rootStretch, links.size(), bodies.size(), gravityTrack != nullptr);
    if (gravityTrack)
        hashTrack(hasher, *gravityTrack);
    else
        hasher.add(gravity);
    for (const Link& link : links) {
        hasher.add(link.parent, link.slot);
        hashMotion(hasher, *link.node);
    }
    for (const BodySpec& body : bodies) {
        const auto& [type, mass, friction, restitution, layer, trigger, carrier] = body.properties;
        const Node& node = *links[body.link].node;
        hasher.add(body.link, body.spawn, body.despawn, body.collider.digest());
        hasher.add(type, mass, friction, restitution, layer, trigger, carrier);
        hasher.add(node.get(attr::bodyVelocity), node.get(attr::bodyAngularVelocity));
    }
    return hasher.digest();
}

std::unique_ptr<World> WorldSpec::buildWorld() const {
    return backend.create({1 / stepsPerSecond, solverIterations, gravityAt(0)});
}

double WorldSpec::stepAt(double time) const {
    const double step = std::clamp(time * stepsPerSecond, 0.0, 1e18);
    return std::abs(step - std::round(step)) < 1e-6 ? std::round(step) : step;
}

std::int64_t WorldSpec::firstStepFrom(double time) const {
    return static_cast<std::int64_t>(std::ceil(stepAt(time)));
}

Vec3 WorldSpec::gravityAt(double time) const {
    return gravityTrack ? std::get<Vec3>(evaluate(*gravityTrack, time)) : gravity;
}

Placement WorldSpec::place(std::size_t link, double time, const Frame& frame) const {
    std::vector<const Link*> upwards;
    for (; link != noIndex; link = links[link].parent)
        upwards.push_back(&links[link]);
    Placement placement{.stretch = rootStretch};
    for (const Link* step : upwards | std::views::reverse) {
        placement = placement.child(transformAt(*step->node, time));
        if (step->slot < frame.size())
            if (const auto& state = frame[step->slot])
                placement.pose = state->pose;
    }
    return placement;
}

} // namespace orrery
