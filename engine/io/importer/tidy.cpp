#include "engine/io/importer/tidy.h"

#include "engine/scene/attributes/transform.h"

#include <QString>

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace orrery {
namespace {

constexpr double largestNumber = Range{}.max;

/// Far from the origin, the digits that a float would lose are millimetres.
Vec3 rounded(Vec3 vector, double fallback) {
    for (int axis = 0; axis < 3; ++axis) {
        double& number = vector[axis];
        if (std::abs(number) < 1000)
            number = widen(static_cast<float>(number)) + 0.0;
        else if (!(std::abs(number) <= largestNumber))
            number = fallback;
    }
    return vector;
}

bool hasDirection(const Quat& rotation) {
    return length(rotation) > 1e-6 && length(rotation) <= largestNumber;
}

/// Angles if they say the same, since people edit those.
Value readable(const Quat& rotation) {
    const Vec3 angles = round(eulerFromQuat(rotation) * 1e4) / 1e4 + 0.0;
    return std::abs(dot(quatFromEuler(angles), rotation)) > 1 - 1e-11 ? Value(angles) : Value(rotation);
}

bool isUsable(const Key& key) {
    const auto* rotation = std::get_if<Quat>(&key.value);
    return std::abs(key.time) <= 1e8 && std::isfinite(length(componentsOf(key.value))) &&
           (!rotation || hasDirection(*rotation));
}

bool isConstant(const std::vector<Key>& keys) {
    return std::ranges::all_of(keys, [&](const Key& key) {
        return key.value == keys.front().value && key.inTangent.value_or(Vec4(0)) == Vec4(0) &&
               key.outTangent.value_or(Vec4(0)) == Vec4(0);
    });
}

} // namespace

double widen(float number) {
    std::array<char, 32> text{};
    double wide = number;
    std::from_chars(text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr, wide);
    return wide;
}

std::string cleanName(std::string_view text, std::string_view fallback) {
    QString name = QString::fromUtf8(text);
    for (QChar& letter : name)
        if (letter.category() == QChar::Other_Control)
            letter = ' ';
    name = name.trimmed();
    return name.isEmpty() ? std::string(fallback) : name.toStdString();
}

Vec3 srgbOf(const Vec3& linear) {
    const Vec3 known = mix(linear, Vec3(1), isnan(linear));
    return round(convertLinearToSRGB(clamp(known, 0.0, 1.0), 2.4) * 1e4) / 1e4;
}

void setTransform(Node& node, const Transform& transform) {
    const Vec3 scale = rounded(transform.scale, 1);
    node.set(attr::position, rounded(transform.position, 0));
    node.set(attr::rotation, readable(hasDirection(transform.rotation) ? normalize(transform.rotation) : noRotation));
    node.set(attr::scale, mix(scale, sign(scale), lessThan(abs(abs(scale) - 1.0), Vec3(1e-5))));
}

void setClamped(Entity& entity, const Attribute<double>& attribute, double number) {
    if (!std::isnan(number))
        entity.set(attribute, widen(static_cast<float>(std::clamp(number, attribute.range.min, attribute.range.max))));
}

void tidy(Track& track) {
    std::vector<Key> keys = std::exchange(track.keys.edit(), {});
    std::erase_if(keys, [](const Key& key) { return !isUsable(key); });
    std::ranges::stable_sort(keys, {}, &Key::time);
    if (keys.size() > 2 && isConstant(keys))
        keys.erase(keys.begin() + 1, keys.end() - 1);

    const Range& range = track.attribute->range;
    for (Key& key : keys) {
        if (std::holds_alternative<double>(key.value) || std::holds_alternative<Vec3>(key.value))
            key.value = withComponents(key.value, clamp(componentsOf(key.value), range.min, range.max));
        for (std::optional<Vec4>* tangent : {&key.inTangent, &key.outTangent})
            if (!(length(tangent->value_or(Vec4(0))) <= largestNumber))
                *tangent = Vec4(0);
        // Two keys at one time are a jump.
        if (!track.keys.empty() && key.time <= track.keys.back().time + keyTimeTolerance) {
            if (key.value == track.keys.back().value)
                continue;
            key.time = track.keys.back().time + 10 * keyTimeTolerance;
        }
        track.keys.edit().push_back(std::move(key));
    }
}

} // namespace orrery
