#include "editor/animation/channel.h"

#include "engine/scene/scene_builder.h"
#include "engine/timeline/evaluate.h"

#include <algorithm>

namespace orrery {
namespace {

/// Gives the far end of a straight segment the slope that it has, before the segment becomes a spline.
Result<KeysEdited> pinFarEnd(const Scene& scene, const CurveChannel& channel, std::size_t key, KeySide side) {
    const Track& track = channel.trackIn(scene);
    const bool isOut = side == KeySide::Out;
    const Key& far = track.keys[isOut ? key + 1 : key - 1];
    if ((isOut ? track.keys[key] : far).ease.curve != Ease::Curve::Linear)
        return KeysEdited{scene};
    const auto slope = slopeBeside(track, key, side);
    return setTangents(scene, channel.keyAt(far.time), isOut ? slope : far.inTangent, isOut ? far.outTangent : slope);
}

} // namespace

double CurveChannel::of(const Value& value) const {
    const auto* rotation = std::get_if<Quat>(&value);
    return rotation ? eulerFromQuat(*rotation)[component] : componentsOf(value)[component];
}

int channelCount(const AttributeInfo& attribute) {
    return std::min(componentCount(attribute.fallback), 3);
}

bool isShapeable(const Track& track) {
    return std::ranges::all_of(track.keys, [](const Key& key) {
        return std::holds_alternative<double>(key.value) || std::holds_alternative<Vec3>(key.value);
    });
}

std::optional<Vec4> slopeBeside(const Track& track, std::size_t key, KeySide side) {
    const bool isOut = side == KeySide::Out;
    if (key == (isOut ? track.keys.size() - 1 : 0))
        return std::nullopt;
    const Key& here = track.keys[key];
    const Key& far = track.keys[isOut ? key + 1 : key - 1];
    switch ((isOut ? here : far).ease.curve) {
    case Ease::Curve::Spline:
        return (isOut ? here.outTangent : here.inTangent).value_or(automaticTangent(track.keys, key));
    case Ease::Curve::Linear: return (componentsOf(far.value) - componentsOf(here.value)) / (far.time - here.time);
    case Ease::Curve::Step:
    case Ease::Curve::Smooth: return Vec4(0);
    case Ease::Curve::Sine:
    case Ease::Curve::Quad:
    case Ease::Curve::Cubic:
    case Ease::Curve::Quart:
    case Ease::Curve::Quint:
    case Ease::Curve::Expo:
    case Ease::Curve::Circ:
    case Ease::Curve::Back:
    case Ease::Curve::Elastic:
    case Ease::Curve::Bounce: break;
    }
    const double step = (far.time - here.time) / 1000;
    return (componentsOf(evaluate(track, here.time + step)) - componentsOf(here.value)) / step;
}

Result<KeysEdited> offsetKeys(const Scene& scene, std::span<const KeyRef> keys, double seconds,
                              const CurveChannel& channel, double change) {
    SceneBuilder draft(scene);
    for (const KeyRef& ref : keys) {
        const Key* original = findKey(scene, ref);
        if (!original || ref.attribute != channel.attribute || std::holds_alternative<Quat>(original->value))
            continue;
        Key key = *original;
        Vec4 components = componentsOf(key.value);
        double& number = components[channel.component];
        number = std::clamp(number + change, ref.attribute->range.min, ref.attribute->range.max);
        key.value = withComponents(key.value, components);
        draft.edit(ref.node).editTrack(*ref.attribute).put(std::move(key));
    }
    return draft.freeze().and_then([&](const Scene& changed) { return moveKeys(changed, keys, seconds); });
}

Result<Scene> setSlope(const Scene& scene, const CurveChannel& channel, std::size_t key,
                       std::optional<KeySide> onlySide, double slope) {
    const Track& track = channel.trackIn(scene);
    std::optional<Vec4> in = track.keys[key].inTangent;
    std::optional<Vec4> out = track.keys[key].outTangent;
    Result<KeysEdited> edited = KeysEdited{scene};
    for (const KeySide side : {KeySide::In, KeySide::Out}) {
        auto tangent = slopeBeside(track, key, side);
        if (!tangent || side != onlySide.value_or(side))
            continue;
        (*tangent)[channel.component] = slope;
        (side == KeySide::In ? in : out) = tangent;
        edited = pinFarEnd(edited->scene, channel, key, side);
        ORRERY_TRY(edited);
    }
    edited = setTangents(edited->scene, channel.keyAt(track.keys[key].time), in, out);
    ORRERY_TRY(edited);
    return edited->scene;
}

} // namespace orrery
