#include "engine/io/export/gltf/parts.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <array>
#include <utility>

namespace orrery::exporting::gltf {
namespace {

using Interpolation = Curve::Interpolation;

/// Strictly rising, even where two times round to one float.
std::vector<float> timesOf(const Curve& curve) {
    std::vector<float> times;
    for (const double time : curve.times) {
        const float earliest = times.empty() ? 0 : std::nextafter(times.back(), std::numeric_limits<float>::max());
        times.push_back(std::max(static_cast<float>(time), earliest));
    }
    return times;
}

/// glTF animates all the weights of a mesh with one list of keys.
void giveSameKeys(std::vector<Curve>& curves) {
    const Curve longest = *std::ranges::max_element(curves, {}, [](const Curve& curve) { return curve.times.size(); });
    for (Curve& curve : curves) {
        if (curve.times.size() > 1)
            continue;
        const Vec4f value(curve.at(0));
        curve = longest;
        for (std::size_t index = 0; index < curve.values.size(); ++index)
            curve.values[index] = curve.interpolation != Interpolation::Cubic || index % 3 == 1 ? value : Vec4f(0);
    }
    if (std::ranges::all_of(curves, [&](const Curve& curve) {
            return curve.interpolation == longest.interpolation && curve.times == longest.times;
        }))
        return;

    std::set<double> times;
    for (Curve& curve : curves) {
        curve = linearised(curve);
        times.insert(curve.times.begin(), curve.times.end());
    }
    for (Curve& curve : curves) {
        Curve resampled;
        for (const double time : times)
            resampled.add(time, curve.at(time));
        curve = std::move(resampled);
    }
}

class Animation {
public:
    Animation(Draft& draft, const Take& take) : draft_(draft), take_(take) {}

    OrderedJson describe() && {
        std::set<std::size_t> morphed;
        for (const auto& [target, curve] : take_.curves) {
            if (target.second == &attr::morphWeight)
                morphed.insert(draft_.timeline().occurrences()[target.first].parent);
            else
                addTransform(target.first, *target.second, curve);
        }
        for (const std::size_t mesh : morphed)
            addWeights(mesh);
        OrderedJson entry{{"name", take_.name}, {"channels", nullptr}, {"samplers", nullptr}};
        entry["channels"] = std::move(channels_);
        entry["samplers"] = std::move(samplers_);
        return entry;
    }

private:
    void addChannel(std::size_t occurrence, std::string_view path, const Curve& keys, std::size_t output) {
        constexpr std::array names{"STEP", "LINEAR", "CUBICSPLINE"};
        channels_.push_back(
            {{"sampler", samplers_.size()}, {"target", {{"node", draft_.nodes[occurrence]}, {"path", path}}}});
        samplers_.push_back({{"input", draft_.asset.addAccessor(timesOf(keys), {.hasBounds = true})},
                             {"interpolation", names[static_cast<std::size_t>(keys.interpolation)]},
                             {"output", output}});
    }

    void addTransform(std::size_t occurrence, const AttributeInfo& attribute, const Curve& curve) {
        const std::string_view path = &attribute == &attr::position ? "translation" : attribute.name;
        const std::size_t output =
            &attribute == &attr::rotation
                ? draft_.asset.addAccessor(curve.values, {4})
                : draft_.asset.addAccessor(std::vector<Vec3f>(curve.values.begin(), curve.values.end()), {3});
        addChannel(occurrence, path, curve, output);
    }

    void addWeights(std::size_t mesh) {
        std::vector<Curve> curves;
        for (const std::size_t morph : morphsOf(draft_.timeline(), mesh)) {
            const auto keyed = take_.curves.find({morph, &attr::morphWeight});
            curves.push_back(keyed == take_.curves.end()
                                 ? Curve::constant(Vec4(draft_.nodeAt(morph).get(attr::morphWeight)))
                                 : keyed->second);
        }
        giveSameKeys(curves);
        std::vector<float> weights;
        for (std::size_t index = 0; index < curves.front().values.size(); ++index)
            for (const Curve& curve : curves)
                weights.push_back(curve.values[index].x);
        addChannel(mesh, "weights", curves.front(), draft_.asset.addAccessor(weights, {}));
    }

    Draft& draft_;
    const Take& take_;
    OrderedJson channels_;
    OrderedJson samplers_;
};

} // namespace

void addAnimation(Draft& draft, const Take& take) {
    draft.asset.add("animations", Animation(draft, take).describe());
}

} // namespace orrery::exporting::gltf
