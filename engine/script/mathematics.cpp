#include "engine/core/portable_math.h"
#include "engine/core/portable_power.h"
#include "engine/script/libraries.h"

#include <cmath>
#include <numbers>

namespace orrery::lua {
namespace {

constexpr double halfTurn = 180;
constexpr double costOfAnArgument = 4;

double argument(Call& call, int index) {
    call.vm().count(costOfAnArgument);
    return luaL_checknumber(call.state(), index);
}

/// The share of π by which it exceeds the nearest double.
constexpr double piShortfall = 3.8981718325193755e-17;

/// Turning a large angle into degrees would lose its digits, so whole turns are taken off first.
portable::SinCos sinCos(double radians) {
    constexpr double turn = 2 * std::numbers::pi;
    if (std::abs(radians) > 1e6) {
        const double rest = std::fmod(radians, turn);
        radians = rest - std::fmod((radians - rest) * piShortfall, turn);
    }
    return portable::sinCosDegrees(radians / std::numbers::pi * halfTurn);
}

/// No double is a right angle, so the result is finite.
double tangent(double radians) {
    const auto [sine, cosine] = sinCos(radians);
    return cosine == 0 ? 1 / (radians * piShortfall) : sine / cosine;
}

/// As in C, the sign of a zero picks the side.
double arcTangent(double y, double x) {
    const double degrees = portable::atan2Degrees(std::abs(y), x == 0 && y == 0 ? std::copysign(1.0, x) : x);
    return std::copysign(degrees / halfTurn * std::numbers::pi, y);
}

double otherSide(double side) {
    return std::sqrt((1 - side) * (1 + side));
}

} // namespace

void makeMathPortable(Call& call) {
    const auto define = [&](const char* name, double (*function)(double)) {
        replace(call, "math", name, [function](Call& own) { return own.give(function(argument(own, 1))); });
    };
    define("sin", [](double x) { return sinCos(x).sin; });
    define("cos", [](double x) { return sinCos(x).cos; });
    define("tan", tangent);
    define("asin", [](double x) { return arcTangent(x, otherSide(x)); });
    define("acos", [](double x) { return arcTangent(otherSide(x), x); });
    define("exp", portable::exp);
    replace(call, "math", "atan",
            [](Call& own) { return own.give(arcTangent(argument(own, 1), luaL_optnumber(own.state(), 2, 1))); });
    replace(call, "math", "log", [](Call& own) {
        const double number = argument(own, 1);
        return own.give(lua_isnoneornil(own.state(), 2) ? portable::log(number)
                                                        : portable::log(number, argument(own, 2)));
    });
    // Lua 5.4 has these only where it was built to run older scripts.
    for (const char* name : {"atan2", "cosh", "sinh", "tanh", "pow", "log10", "frexp", "ldexp"})
        replace(call, "math", name, nullptr);
}

} // namespace orrery::lua
