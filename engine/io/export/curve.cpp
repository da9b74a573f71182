#include "engine/io/export/curve.h"

#include "engine/scene/clips.h"
#include "engine/timeline/evaluate.h"

#include <algorithm>
#include <utility>

namespace orrery::exporting {
namespace {

using Interpolation = Curve::Interpolation;

constexpr std::size_t mostSamples = 2'000'000;
/// Far below half a turn, so that a viewer that blends quaternions without slerp is right too.
constexpr double degreesPerSample = 15;
/// Enough not to step over a swing of an elastic ease.
constexpr double piecesOfAnEase = 8;
constexpr int piecesOfACubic = 32;

bool isRotation(const Track& track) {
    return track.attribute->type == ValueType::Rotation;
}

Vec4 numbersOf(const Track& track, const Value& value) {
    return isRotation(track) ? componentsOf(valueAs<Quat>(value)) : componentsOf(value);
}

/// The degrees that a segment turns through angle by angle.
double eulerTravel(const Track& track, const Key& from, const Key& to) {
    const Vec3* start = std::get_if<Vec3>(&from.value);
    const Vec3* end = std::get_if<Vec3>(&to.value);
    return isRotation(track) && start && end ? dot(abs(*end - *start), Vec3(1)) : 0;
}

std::optional<Interpolation> interpolationOf(const Track& track, const Key& from, const Key& to) {
    const bool areAngles =
        isRotation(track) && !(std::holds_alternative<Quat>(from.value) && std::holds_alternative<Quat>(to.value));
    if (from.ease.curve == Ease::Curve::Step)
        return Interpolation::Step;
    if (from.ease.curve == Ease::Curve::Linear && !areAngles)
        return Interpolation::Linear;
    if (from.ease.curve == Ease::Curve::Spline && !areAngles)
        return Interpolation::Cubic;
    return std::nullopt;
}

std::optional<Interpolation> exactInterpolation(const Track& track) {
    if (track.loop.length > 0 || track.keys.front().time < 0)
        return std::nullopt;
    if (track.keys.size() == 1)
        return Interpolation::Step;
    const auto first = interpolationOf(track, track.keys[0], track.keys[1]);
    for (std::size_t key = 2; key < track.keys.size(); ++key)
        if (interpolationOf(track, track.keys[key - 1], track.keys[key]) != first)
            return std::nullopt;
    return first;
}

Track withExplicitSlopes(const Track& track) {
    Track result = track;
    for (std::size_t index = 0; index < track.keys.size(); ++index) {
        Key& key = result.keys.edit()[index];
        key.inTangent = key.inTangent ? *key.inTangent : automaticTangent(track.keys, index);
        key.outTangent = key.outTangent ? *key.outTangent : automaticTangent(track.keys, index);
    }
    return result;
}

Curve copyKeys(const Track& track, Interpolation interpolation) {
    Curve curve{interpolation};
    Vec4 previous(0);
    for (const Key& key : track.keys) {
        const Vec4 value = numbersOf(track, key.value);
        const double sign = isRotation(track) && dot(previous, value) < 0 ? -1 : 1;
        previous = sign * value;
        if (interpolation == Interpolation::Cubic)
            curve.values.emplace_back(sign * key.inTangent.value_or(Vec4(0)));
        curve.add(key.time, previous);
        if (interpolation == Interpolation::Cubic)
            curve.values.emplace_back(sign * key.outTangent.value_or(Vec4(0)));
    }
    return curve;
}

/// A millimetre, but finer for a small motion and coarser for a vast one.
double toleranceFor(const Track& track) {
    constexpr double ofQuaternions = 1e-4;
    if (isRotation(track))
        return ofQuaternions;
    double reach = 0;
    for (const Key& key : track.keys)
        reach = std::max(reach, distance(componentsOf(key.value), componentsOf(track.keys.front().value)));
    return std::max(std::clamp(1e-3, 1e-5 * reach, 2e-4 * reach), 1e-6);
}

/// Halves each stretch of a track that does not loop until straight lines follow it.
class Sampler {
public:
    explicit Sampler(const Track& track) : track_(track), tolerance_(toleranceFor(track)) {}

    Result<Curve> sampleUntil(double end) && {
        const double start = std::clamp(track_.keys.front().time, 0.0, end);
        add(start, valueAt(start));
        for (std::size_t key = 1; key < track_.keys.size(); ++key)
            if (const double to = std::min(track_.keys[key].time, end); to > curve_.times.back())
                follow(track_.keys[key - 1], track_.keys[key], to);
        if (isFull())
            return fail("its {} would need more than {} keys", track_.attribute->name, mostSamples);
        return std::move(curve_);
    }

private:
    bool isFull() const { return curve_.times.size() > mostSamples; }
    Vec4 valueAt(double time) const { return numbersOf(track_, evaluate(track_, time)); }
    Vec4 near(const Vec4& reference, const Vec4& value) const {
        return isRotation(track_) ? onSideOf(reference, value) : value;
    }
    void add(double time, const Vec4& value) {
        last_ = near(last_, value);
        curve_.add(time, last_);
    }

    void follow(const Key& from, const Key& to, double end) {
        const double start = curve_.times.back();
        if (from.ease.curve == Ease::Curve::Step) {
            if (end - jumpTime > start)
                add(end - jumpTime, valueAt(start));
            return add(end, valueAt(end));
        }
        const double pieces = std::max(std::ceil(eulerTravel(track_, from, to) / degreesPerSample),
                                       from.ease.curve == Ease::Curve::Linear ? 1 : piecesOfAnEase);
        for (std::int64_t piece = 1; static_cast<double>(piece) < pieces && !isFull(); ++piece)
            reach(std::lerp(start, end, static_cast<double>(piece) / pieces));
        reach(end);
    }

    void reach(double end) {
        const double start = curve_.times.back();
        const Vec4 value = near(last_, valueAt(end));
        const auto strays = [&](double fraction) {
            const Vec4 straight =
                isRotation(track_) ? componentsOf(slerp(quatFromComponents(last_), quatFromComponents(value), fraction))
                                   : mix(last_, value, fraction);
            return distance(straight, near(straight, valueAt(std::lerp(start, end, fraction)))) > tolerance_;
        };
        if (end - start < 2 * jumpTime || isFull() || !(strays(0.5) || strays(0.21) || strays(0.83)))
            return add(end, value);
        reach((start + end) / 2);
        reach(end);
    }

    const Track& track_;
    double tolerance_;
    Curve curve_;
    Vec4 last_{0};
};

} // namespace

void Curve::add(double time, const Vec4& value) {
    times.push_back(time);
    values.emplace_back(value);
}

Vec4 Curve::at(double time) const {
    const auto valueOf = [&](std::size_t key) {
        return Vec4(values[interpolation == Interpolation::Cubic ? 3 * key + 1 : key]);
    };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0)
        return valueOf(0);
    const Vec4 start = valueOf(next - 1);
    if (next == times.size() || interpolation == Interpolation::Step)
        return start;
    const double span = times[next] - times[next - 1];
    const double done = (time - times[next - 1]) / span;
    const Vec4 straight = mix(start, valueOf(next), done);
    if (interpolation == Interpolation::Linear)
        return straight;
    const Vec4 change = valueOf(next) - start;
    const Vec4 leave = span * Vec4(values[3 * next - 1]) - change;
    const Vec4 arrive = change - span * Vec4(values[3 * next]);
    return straight + done * (1 - done) * mix(leave, arrive, done);
}

Result<Curve> curveOf(const Track& track, double until) {
    if (const auto interpolation = exactInterpolation(track))
        return *interpolation == Interpolation::Cubic ? copyKeys(withExplicitSlopes(track), *interpolation)
                                                      : copyKeys(track, *interpolation);
    if (track.loop.length <= 0)
        return Sampler(track).sampleUntil(std::max(track.keys.back().time, 0.0));
    const Track passes = unrolled(withExplicitSlopes(track), until);
    if (passes.keys.size() > track.keys.size() && passes.keys.back().time + track.loop.length < until)
        return fail("its {} loops too many times", track.attribute->name);
    return Sampler(passes).sampleUntil(until);
}

Curve linearised(const Curve& curve) {
    if (curve.interpolation == Interpolation::Linear)
        return curve;
    Curve result;
    const auto addAt = [&](double time) { result.add(time, curve.at(time)); };
    addAt(curve.times.front());
    for (std::size_t key = 1; key < curve.times.size(); ++key) {
        const double start = curve.times[key - 1];
        const double end = curve.times[key];
        if (curve.interpolation == Interpolation::Cubic)
            for (int piece = 1; piece < piecesOfACubic; ++piece)
                addAt(std::lerp(start, end, static_cast<double>(piece) / piecesOfACubic));
        else if (end - jumpTime > start)
            addAt(end - jumpTime);
        addAt(end);
    }
    return result;
}

} // namespace orrery::exporting
