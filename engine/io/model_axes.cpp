#include "engine/io/model_axes.h"

#include "engine/core/text.h"

#include <algorithm>
#include <array>

namespace orrery {
namespace {

struct Unit {
    std::string_view name;
    double metres = 1;
};

constexpr std::array<Unit, 6> units{
    {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}, {"km", 1000}}};

} // namespace

std::string ModelAxes::description() const {
    const auto* known = std::ranges::find(units, unit, &Unit::metres);
    const std::string length = known == units.end() ? fmt::format("units of {} m", unit) : std::string(known->name);
    return fmt::format("{}, {} up", unit == 1 ? "metres" : length, "XYZ"[up]);
}

Mat3 turnToYUp(int axis) {
    if (axis == 0)
        return {0, 1, 0, -1, 0, 0, 0, 0, 1};
    return axis == 2 ? Mat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : Mat3(1);
}

Result<double> readUnit(const std::string& text) {
    for (const auto& [name, metres] : units)
        if (name == asciiLowerCase(text))
            return metres;
    if (const auto metres = parseNumber(text); metres && *metres >= 1e-9 && *metres <= 1e6)
        return *metres;
    return fail("m, cm, mm, in, ft, km or a number of metres from 1e-9 to 1e6");
}

Result<int> readUpAxis(const std::string& text) {
    const std::string name = asciiLowerCase(text);
    if (name != "x" && name != "y" && name != "z")
        return fail("x, y or z");
    return name[0] - 'x';
}

} // namespace orrery
