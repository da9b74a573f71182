#include "engine/stage/readings.h"

#include "engine/playback/simulated_value.h"
#include "engine/stage/moment_readings.h"

namespace orrery {
namespace {

Readings read(const Entity& entity, Owner owner, const Node* node) {
    Readings readings;
    for (const AttributeInfo* attribute : attributeTable()) {
        const bool isSet = entity.attributes.isSet(*attribute);
        const bool applies = !attribute->appliesTo || (node && attribute->appliesTo(*node));
        if (attribute->owners.contains(owner) && (applies || isSet || (node && node->track(*attribute))))
            readings.push_back(
                {attribute, entity.attributes.value(*attribute), isSet ? Source::Authored : Source::Default});
    }
    return readings;
}

} // namespace

std::string_view nameOf(Source source) {
    constexpr std::array<std::string_view, 4> names{"default", "authored", "keyed", "simulated"};
    return names[static_cast<std::size_t>(source)];
}

const Reading* Readings::find(const AttributeInfo& attribute) const {
    const auto found = std::ranges::find(*this, &attribute, &Reading::attribute);
    return found == end() ? nullptr : &*found;
}

Readings attributesOf(const Entity& entity, Owner owner) {
    return read(entity, owner, nullptr);
}

Readings attributesOf(const Node& node) {
    return read(node, node.owner(), &node);
}

Result<Readings> attributesOf(const StageLock& lock, const Path& path) {
    return path.empty() ? attributesOf(lock.scene().settings(), Owner::Settings) : attributesOf(*lock.moment(), path);
}

Result<Readings> attributesOf(const Moment& moment, const Path& path) {
    const Scene& scene = moment.playback->scene();
    if (path.empty())
        return attributesOf(scene.settings(), Owner::Settings);
    const std::size_t occurrence = moment.playback->occurrences().find(path);
    if (occurrence == noIndex)
        return fail("that path is not in the scene");

    const Node& node = moment.tableau.nodeAt(occurrence);
    Readings readings = read(node, node.owner(), &node);
    const Time time = moment.tableau.time;
    for (Reading& reading : readings) {
        if (auto value = simulatedValue(moment, occurrence, *reading.attribute))
            reading = {reading.attribute, *std::move(value), Source::Simulated};
        else if (const Track* track = node.track(*reading.attribute); track && time)
            reading = {reading.attribute, evaluate(*track, *time), Source::Keyed};
        else if (reading.value != scene.node(path.back()).attributes.value(*reading.attribute))
            reading.source = Source::Simulated; // By a script.
    }
    return readings;
}

Result<Readings> attributesAt(const StageLock& lock, const Path& path, Time time) {
    const Materialized frame(lock, time);
    return attributesOf(lock, path);
}

} // namespace orrery
