#include "engine/io/importer/robots/mjcf/keyframes.h"

namespace orrery::robots::mjcf {
namespace {

/// From `qpos`, as far as that goes.
Keyframes poseIn(const Element& key, Model& model) {
    const std::vector<double> numbers = key.numbers("qpos", 1, noIndex);
    std::span rest(numbers);
    Keyframes pose;
    for (const auto& [joint, link] : model.freedoms) {
        const Joint* own = joint == noIndex ? nullptr : &model.robot.joints[joint];
        const std::size_t count = !own ? 7 : own->isAxial() ? 1 : 4;
        if (rest.size() < count)
            break;
        const Range limits = own ? own->limits.value_or(Range()) : Range();
        if (!own)
            pose.places[link] = {{rest[0], rest[1], rest[2]}, normalize(Quat(rest[3], rest[4], rest[5], rest[6]))};
        else if (own->isAxial() && !own->follows)
            pose.starts[joint] = std::clamp(rest[0], limits.min, limits.max);
        else if (!own->isAxial() && Vec3(rest[1], rest[2], rest[3]) != Vec3(0))
            model.leftOut.add("the turns of ball joints in keyframes");
        rest = rest.subspan(count);
    }
    if (!rest.empty())
        key.refuse("has a qpos of {} numbers, which does not fit the model's joints", numbers.size());
    return pose;
}

void addControls(const Element& key, double time, std::span<const Control> controls, Keyframes& keyframes) {
    const std::vector<double> inputs = key.numbers("ctrl", 1, controls.size());
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (const auto& [joint, scale, range] = controls[index]; joint != noIndex)
            keyframes.targets[joint][time] = scale * std::clamp(inputs[index], range.min, range.max);
}

double timeOf(const Element* key) {
    return key->number("time");
}

Keyframes motionThrough(std::span<const Element* const> keys, Model& model, std::span<const Control> controls) {
    Keyframes motion = poseIn(*keys.front(), model);
    motion.name = "Keyframes";
    for (const Element* key : keys) {
        for (const auto& [joint, coordinate] : poseIn(*key, model).starts)
            motion.targets[joint][timeOf(key)] = coordinate;
        addControls(*key, timeOf(key), controls, motion);
    }
    return motion;
}

} // namespace

void readKeyframes(Model& model, std::span<const Control> controls) {
    const std::vector<const Element*> keys = contentsOf(model.root, "keyframe");
    std::vector<Keyframes>& all = model.robot.keyframes;
    if (!keys.empty() && !model.isWhole) {
        model.leftOut.add("<keyframe>");
    } else if (keys.size() > 1 && std::ranges::adjacent_find(keys, std::greater_equal(), timeOf) == keys.end()) {
        all.push_back(motionThrough(keys, model, controls));
    } else {
        for (const Element* key : keys) {
            Keyframes& pose = all.emplace_back(poseIn(*key, model));
            pose.name = cleanName(key->text("name"), fmt::format("Key {}", all.size()));
            addControls(*key, 0, controls, pose);
        }
    }
}

} // namespace orrery::robots::mjcf
