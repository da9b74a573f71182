#include "engine/io/importer/robots/mjcf/keyframes.h"

namespace orrery::robots::mjcf {
namespace {

void addKey(Model& model, const Element& key, double time, std::span<const Control> controls, Keyframes& keyframes) {
    const std::vector<double> coordinates = key.numbers("qpos", 1, model.coordinates.size());
    for (std::size_t index = 0; index < coordinates.size(); ++index) {
        if (const std::size_t joint = model.coordinates[index]; joint == noIndex)
            model.leftOut.add("what keyframes say of free and ball joints");
        else if (!model.robot.joints[joint].follows)
            keyframes.targets[joint][time] = coordinates[index];
    }
    const std::vector<double> inputs = key.numbers("ctrl", 1, controls.size());
    for (std::size_t index = 0; index < inputs.size(); ++index)
        if (const auto& [joint, scale, range] = controls[index]; joint != noIndex)
            keyframes.targets[joint][time] = scale * std::clamp(inputs[index], range.min, range.max);
}

} // namespace

void readKeyframes(Model& model, std::span<const Control> controls) {
    const std::vector<const Element*> keys = contentsOf(model.root, "keyframe");
    const auto timeOf = [](const Element* key) { return key->number("time"); };
    const bool isMotion =
        keys.size() > 1 && std::ranges::adjacent_find(keys, std::greater_equal(), timeOf) == keys.end();
    if (!keys.empty() && !model.isWhole)
        return model.leftOut.add("<keyframe>");
    std::vector<Keyframes>& all = model.robot.keyframes;
    for (const Element* key : keys) {
        if (all.empty() || !isMotion)
            all.push_back(
                {isMotion ? "Keyframes" : cleanName(key->text("name"), fmt::format("Key {}", all.size() + 1))});
        addKey(model, *key, isMotion ? timeOf(key) : 0, controls, all.back());
    }
}

} // namespace orrery::robots::mjcf
