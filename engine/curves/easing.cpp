#include "engine/curves/easing.h"

#include "engine/core/portable_math.h"

namespace orrery {
namespace {

using Curve = Ease::Curve;

/// Four parabolic hops, each twice as long and four times as high as the one before; the last is cut at its top.
double bounce(double x) {
    const double time = 11 * x;
    double start = 0;
    double halfWidth = 0.5;
    while (halfWidth < 4 && time > start + 2 * halfWidth) {
        start += 2 * halfWidth;
        halfWidth *= 2;
    }
    return (time - start) * (start + 2 * halfWidth - time) / 16;
}

double easeIn(Curve curve, double x) {
    constexpr double tenPercentOvershoot = 1.70158;
    if (x <= 0 || x >= 1)
        return x;
    switch (curve) {
    case Curve::Sine: return 1 - portable::sinCosDegrees(90 * x).cos;
    case Curve::Quad: return x * x;
    case Curve::Cubic: return x * x * x;
    case Curve::Quart: return x * x * x * x;
    case Curve::Quint: return x * x * x * x * x;
    case Curve::Expo: return (portable::exp2(10 * x) - 1) / 1023;
    case Curve::Circ: return 1 - std::sqrt(1 - x * x);
    case Curve::Back: return x * x * (x + tenPercentOvershoot * (x - 1));
    case Curve::Elastic: return easeIn(Curve::Expo, x) * portable::sinCosDegrees(1200 * (1 - x)).cos;
    case Curve::Bounce: return bounce(x);
    case Curve::Linear:
    case Curve::Step:
    case Curve::Smooth:
    case Curve::Spline: break;
    }
    return x;
}

} // namespace

double eased(Ease ease, double progress) {
    if (ease.curve == Curve::Step)
        return progress < 1 ? 0 : 1;
    if (ease.curve == Curve::Smooth)
        return progress * progress * (3 - 2 * progress);
    if (ease.side == Ease::Side::In)
        return easeIn(ease.curve, progress);
    if (ease.side == Ease::Side::Out)
        return 1 - easeIn(ease.curve, 1 - progress);
    return progress < 0.5 ? easeIn(ease.curve, 2 * progress) / 2 : 1 - easeIn(ease.curve, 2 - 2 * progress) / 2;
}

} // namespace orrery
