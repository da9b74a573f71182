#include "engine/io/importer/gltf/animations.h"

#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/transform.h"

#include <algorithm>
#include <utility>

namespace orrery::gltf {
namespace {

/// Times with their values. Each time has `lanes` values, one for each morph target, and a spline has three such
/// groups.
struct Samples {
    Ease ease;
    Elements times;
    Elements values;
    std::size_t lanes = 1;

    bool isSpline() const { return ease.curve == Ease::Curve::Spline; }

    Vec4 at(std::size_t group, std::size_t lane) const {
        Vec4 wide(0);
        const auto narrow = values.at<Vec4f>(group * lanes + lane);
        for (int component = 0; std::cmp_less(component, values.width); ++component)
            wide[component] = widen(narrow[component]);
        return wide;
    }

    Track track(const AttributeInfo& attribute, std::size_t lane) const {
        Track result{&attribute};
        for (std::size_t index = 0; index < times.size(); ++index) {
            const Vec4 value = at(isSpline() ? 3 * index + 1 : index, lane);
            Key key{widen(times.at<float>(index)),
                    values.width == 4 ? quatFromComponents(value) : withComponents(attribute.fallback, value), ease};
            if (isSpline()) {
                key.inTangent = at(3 * index, lane);
                key.outTangent = at(3 * index + 2, lane);
            }
            result.keys.edit().push_back(std::move(key));
        }
        return result;
    }
};

Result<Samples> samplesOf(const tinygltf::AnimationSampler& sampler, std::size_t width, Accessors& accessors) {
    const auto times = accessors.elements(sampler.input, 1);
    ORRERY_TRY(times);
    const auto values = accessors.elements(sampler.output, width);
    ORRERY_TRY(values);
    Samples samples{.times = *times, .values = *values};
    if (sampler.interpolation == "STEP")
        samples.ease.curve = Ease::Curve::Step;
    else if (sampler.interpolation == "CUBICSPLINE")
        samples.ease.curve = Ease::Curve::Spline;
    else if (sampler.interpolation != "LINEAR")
        return fail("its interpolation \"{}\" is unknown", cleanName(sampler.interpolation));

    const std::size_t groups = times->size() * (samples.isSpline() ? 3 : 1);
    if (groups == 0 || values->size() < groups)
        return fail("it has {} values for {} times", values->size(), times->size());
    samples.lanes = width == 1 ? values->size() / groups : 1;
    return samples;
}

/// Appends keys that follow glTF's spline from the last of `keys` up to `to`, and gives `to` the slope that suits them.
void followSpline(std::vector<Key>& keys, Key& to) {
    constexpr int pieces = 32;
    const Key from = keys.back();
    const double span = to.time - from.time;
    const Vec4 start = componentsOf(from.value);
    const Vec4 change = componentsOf(to.value) - start;
    const Vec4 leave = span * from.outTangent.value_or(Vec4(0));
    const Vec4 arrive = span * to.inTangent.value_or(Vec4(0));
    const Vec4 square = 3.0 * change - 2.0 * leave - arrive;
    const Vec4 cube = leave + arrive - 2.0 * change;
    const auto keyAt = [&](double t) {
        const Vec4 point = start + t * (leave + t * (square + t * cube));
        const Vec4 unit = normalize(point);
        const Vec4 rate = (leave + t * (2.0 * square + 3.0 * t * cube)) / span;
        const Vec4 slope = (rate - unit * dot(unit, rate)) / length(point);
        return Key{from.time + t * span, quatFromComponents(unit), from.ease, slope, slope};
    };
    keys.back().outTangent = keyAt(0).outTangent;
    for (int piece = 1; piece < pieces; ++piece)
        keys.push_back(keyAt(static_cast<double>(piece) / pieces));
    to.inTangent = keyAt(1).inTangent;
}

/// Between two quaternions on opposite sides, a glTF spline goes the long way round and ours the short one.
void divideLongTurns(Track& track) {
    for (Key& key : std::exchange(track.keys.edit(), {})) {
        if (!track.keys.empty() && key.time > track.keys.back().time &&
            dot(componentsOf(track.keys.back().value), componentsOf(key.value)) < 0)
            followSpline(track.keys.edit(), key);
        track.keys.edit().push_back(std::move(key));
    }
}

const AttributeInfo* attributeAt(const std::string& path) {
    const std::map<std::string, const AttributeInfo*> attributes{{"translation", &attr::position},
                                                                 {"rotation", &attr::rotation},
                                                                 {"scale", &attr::scale},
                                                                 {"weights", &attr::morphWeight}};
    return attributes.contains(path) ? attributes.at(path) : nullptr;
}

Status addChannels(std::vector<Channel>& channels, const tinygltf::Animation& animation,
                   const tinygltf::AnimationChannel& source, const PlacedNode& target, Accessors& accessors) {
    const AttributeInfo* attribute = attributeAt(source.target_path);
    const tinygltf::AnimationSampler* sampler = itemAt(animation.samplers, source.sampler);
    if (!attribute)
        return fail("\"{}\" cannot be animated", cleanName(source.target_path));
    if (!sampler)
        return fail("sampler {} does not exist", source.sampler);
    const bool isRotation = attribute == &attr::rotation;
    const auto samples =
        samplesOf(*sampler, isRotation ? 4 : static_cast<std::size_t>(componentCount(attribute->fallback)), accessors);
    ORRERY_TRY(samples);

    if (attribute == &attr::morphWeight) {
        for (const std::vector<NodeId>& morphs : target.morphs)
            for (std::size_t lane = 0; lane < std::min(morphs.size(), samples->lanes); ++lane)
                channels.push_back({morphs[lane], samples->track(*attribute, lane)});
        return {};
    }
    channels.push_back({target.id, samples->track(*attribute, 0)});
    if (isRotation && samples->isSpline())
        divideLongTurns(channels.back().track);
    return {};
}

} // namespace

void addAnimation(const tinygltf::Animation& animation, const std::map<int, PlacedNode>& placed, Accessors& accessors,
                  ModelDraft& draft) {
    std::vector<Channel> channels;
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const auto target = placed.find(source.target_node);
        if (target == placed.end())
            continue;
        if (const Status added = addChannels(channels, animation, source, target->second, accessors); !added)
            draft.warn(fmt::format("in the clip \"{}\", a channel is left out: {}",
                                   cleanName(animation.name, "without a name"), added.error().message));
    }
    draft.addClip(animation.name, std::move(channels));
}

} // namespace orrery::gltf
