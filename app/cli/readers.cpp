#include "app/cli/readers.h"

#include "engine/core/text.h"
#include "engine/scene/attributes/settings.h"
#include "viewer/film/film_file.h"
#include "viewer/film/frame_times.h"

#include <algorithm>
#include <charconv>

namespace orrery::cli {

Result<std::string> anyText(const std::string& text) {
    return text;
}

Result<double> readTime(const std::string& text) {
    const auto time = parseNumber(text);
    if (!time || *time < 0 || *time > attr::duration.range.max)
        return fail("a time from 0 to {} seconds", attr::duration.range.max);
    return *time;
}

Result<std::vector<double>> readTimes(const std::string& text) {
    constexpr std::size_t mostTimes = 10'000'000;
    if (text.find(':') == std::string::npos)
        return readTime(text).map([](double time) { return std::vector{time}; });
    const auto range = parseNumbers(text, ':').value_or(std::vector<double>());
    if (range.size() != 3 || range[0] < 0 || range[1] < range[0] || range[1] > attr::duration.range.max ||
        range[2] <= 0)
        return fail("FROM:TO:STEP with 0 <= FROM <= TO <= {} and STEP above 0", attr::duration.range.max);
    const ImageTimes steps{range[0], range[1], range[2]};
    if (steps.count() > mostTimes)
        return fail("a range of at most {} times", mostTimes);
    std::vector<double> times;
    for (std::size_t index = 0; index < steps.count(); ++index)
        times.push_back(steps.at(index));
    return times;
}

Result<double> readDistance(const std::string& text) {
    if (const auto distance = parseNumber(text); distance && *distance >= 0)
        return *distance;
    return fail("a distance of at least 0");
}

Result<Vec3> readVector(const std::string& text) {
    if (const auto numbers = parseNumbers(text, ','); numbers && numbers->size() == 3)
        return Vec3((*numbers)[0], (*numbers)[1], (*numbers)[2]);
    return fail("three finite numbers x,y,z");
}

Result<LayerMask> readMask(const std::string& text) {
    const bool isHex = asciiLowerCase(text).starts_with("0x");
    std::int64_t bits = 0;
    const char* end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + (isHex ? 2 : 0), end, bits, isHex ? 16 : 10);
    if (read.ec != std::errc() || read.ptr != end || bits < INT32_MIN || bits > UINT32_MAX)
        return fail("a mask of 32 bits, such as 5, 0xFF or -1");
    return LayerMask{static_cast<std::uint32_t>(bits)};
}

Result<Vec2> readSize(const std::string& text) {
    constexpr double longestSide = longestImageSide;
    const auto sides = parseNumbers(asciiLowerCase(text), 'x').value_or(std::vector<double>());
    const Vec2 size = sides.size() == 2 ? Vec2(sides[0], sides[1]) : Vec2(0);
    if (size != clamp(floor(size), 1.0, longestSide))
        return fail("WIDTHxHEIGHT, each from 1 to {}", longestSide);
    return size;
}

Result<Vec3> readExtents(const std::string& text) {
    if (auto extents = readVector(text); extents && smallest(*extents) >= 0)
        return extents;
    return fail("three distances x,y,z of at least 0");
}

Result<Quat> readRotation(const std::string& text) {
    const auto numbers = parseNumbers(text, ',').value_or(std::vector<double>());
    if (numbers.size() == 3)
        return quatFromEuler({numbers[0], numbers[1], numbers[2]});
    if (numbers.size() == 4)
        if (const Vec4 given(numbers[0], numbers[1], numbers[2], numbers[3]); std::isnormal(length(given)))
            return quatFromComponents(normalize(given));
    return fail("three angles x,y,z in degrees, or a quaternion x,y,z,w that is not zero");
}

Result<QueryKind> readQueryKind(const std::string& text) {
    const auto kinds = queryKinds();
    const auto found = std::ranges::find(kinds, text, &QueryTraits::name);
    if (found == kinds.end())
        return fail("one of {}", queryKindNames());
    return static_cast<QueryKind>(found - kinds.begin());
}

std::string queryKindNames() {
    std::string names;
    for (const QueryTraits& kind : queryKinds())
        names.append(names.empty() ? "" : ", ").append(kind.name);
    return names;
}

} // namespace orrery::cli
