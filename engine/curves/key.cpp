#include "engine/curves/key.h"

#include "engine/core/text.h"

#include <array>

namespace orrery {
namespace {

constexpr std::array<std::string_view, 14> curveNames{"linear", "step",  "smooth",  "cubic", "sine",
                                                      "quad",   "cubic", "quart",   "quint", "expo",
                                                      "circ",   "back",  "elastic", "bounce"};
constexpr std::array<std::string_view, 3> sideNames{"_in", "_out", "_in_out"};

} // namespace

std::span<const Ease> Ease::all() {
    static const std::vector<Ease> eases = [] {
        std::vector<Ease> list;
        for (std::size_t index = 0; index < curveNames.size(); ++index) {
            const auto curve = static_cast<Curve>(index);
            list.push_back({curve, Side::In});
            if (curve >= Curve::Sine)
                list.insert(list.end(), {{curve, Side::Out}, {curve, Side::InOut}});
        }
        return list;
    }();
    return eases;
}

Result<Ease> Ease::named(std::string_view name) {
    const std::string lower = asciiLowerCase(name);
    for (const Ease& ease : all())
        if (ease.name() == lower)
            return ease;
    const auto firstFamily = static_cast<std::size_t>(Curve::Sine);
    return fail("unknown ease \"{}\"; use {}, or one of {} followed by {}", name,
                fmt::join(std::span(curveNames).first(firstFamily), ", "),
                fmt::join(std::span(curveNames).subspan(firstFamily), ", "), fmt::join(sideNames, " or "));
}

std::string Ease::name() const {
    std::string text(curveNames[static_cast<std::size_t>(curve)]);
    if (curve >= Curve::Sine)
        text += sideNames[static_cast<std::size_t>(side)];
    return text;
}

void hashKey(Hasher& hasher, const Key& key) {
    hasher.add(key.time, key.ease, key.inTangent.value_or(Vec4(infinity)), key.outTangent.value_or(Vec4(infinity)));
    hashValue(hasher, key.value);
}

} // namespace orrery
