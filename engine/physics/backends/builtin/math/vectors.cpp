#include "engine/physics/backends/builtin/math/vectors.h"

namespace orrery::builtin {

Vec unit(const WideVec& v) {
    constexpr int workingBits = 44;
    const int width = std::max({widthOf(v[0]), widthOf(v[1]), widthOf(v[2])});
    if (width == 0)
        return {};
    const auto scaled = [&](Wide part) {
        return Fixed::fromBits(width > workingBits ? part >> (width - workingBits) : part << (workingBits - width));
    };
    const Vec sized{scaled(v[0]), scaled(v[1]), scaled(v[2])};
    const auto inverse = static_cast<std::int64_t>((Wide{1} << (workingBits + 60)) / length(sized).bits());
    const auto shrunk = [&](Fixed part) { return Fixed::rounded(Wide{part.bits()} * inverse >> (workingBits - 4)); };
    return {shrunk(sized.x), shrunk(sized.y), shrunk(sized.z)};
}

Wide areaOf(const Vec& a, const Vec& b, const Vec& normal) {
    const WideVec product = wideCross(a, b);
    Wide area = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Wide part = product[axis] >> 24;
        if (part > Wide{1} << 92 || part < -(Wide{1} << 92))
            leaveRange();
        area += part * normal[axis].bits();
    }
    return area;
}

Mat Rotation::axes() const {
    const auto twice = [](Fixed a, Fixed b, Fixed c, Fixed d) {
        return Fixed::rounded(2 * (times(a, b) + times(c, d)));
    };
    const auto& [x, y, z] = v;
    return {{{{1 - twice(y, y, z, z), twice(x, y, z, w), twice(x, z, -y, w)},
              {twice(x, y, -z, w), 1 - twice(x, x, z, z), twice(y, z, x, w)},
              {twice(x, z, y, w), twice(y, z, -x, w), 1 - twice(x, x, y, y)}}}};
}

} // namespace orrery::builtin
