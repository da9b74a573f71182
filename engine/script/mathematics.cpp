#include "engine/core/portable_math.h"
#include "engine/script/libraries.h"

#include <cmath>
#include <numbers>

namespace orrery::lua {
namespace {

constexpr double halfTurn = 180;

double argument(Call& call, int index) {
    return luaL_checknumber(call.state(), index);
}

portable::SinCos sinCos(double radians) {
    return portable::sinCosDegrees(radians / std::numbers::pi * halfTurn);
}

double arcTangent(double y, double x) {
    return portable::atan2Degrees(y, x) / halfTurn * std::numbers::pi;
}

double otherSide(double side) {
    return std::sqrt((1 - side) * (1 + side));
}

double exponential(double power) {
    return portable::exp2(power * std::numbers::log2e);
}

/// Exact for a whole power of the base, so that counting digits works.
double logarithm(double number, double base) {
    constexpr int largestExactPower = 53;
    double power = 1;
    for (int exponent = 0; exponent <= largestExactPower && base > 1; ++exponent, power *= base)
        if (power == number)
            return exponent;
    return portable::log2(number) / portable::log2(base);
}

} // namespace

void makeMathPortable(Call& call) {
    const auto define = [&](const char* name, double (*function)(double)) {
        replace(call, "math", name, [function](Call& own) { return own.give(function(argument(own, 1))); });
    };
    define("sin", [](double x) { return sinCos(x).sin; });
    define("cos", [](double x) { return sinCos(x).cos; });
    define("tan", [](double x) { return sinCos(x).sin / sinCos(x).cos; });
    define("asin", [](double x) { return arcTangent(x, otherSide(x)); });
    define("acos", [](double x) { return arcTangent(otherSide(x), x); });
    define("exp", exponential);
    replace(call, "math", "atan",
            [](Call& own) { return own.give(arcTangent(argument(own, 1), luaL_optnumber(own.state(), 2, 1))); });
    replace(call, "math", "log", [](Call& own) {
        const double number = argument(own, 1);
        return own.give(lua_isnoneornil(own.state(), 2) ? portable::log2(number) * std::numbers::ln2
                                                        : logarithm(number, argument(own, 2)));
    });
    // Lua 5.4 has these only where it was built to run older scripts.
    for (const char* name : {"atan2", "cosh", "sinh", "tanh", "pow", "log10", "frexp", "ldexp"})
        replace(call, "math", name, nullptr);
}

} // namespace orrery::lua
