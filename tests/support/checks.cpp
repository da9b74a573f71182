#include "tests/support/checks.h"

namespace orrery::test {

std::string difference(double actual, double expected, double tolerance) {
    return std::abs(actual - expected) <= tolerance ? "" : fmt::format("got {}, wanted {}", actual, expected);
}

std::string difference(const Vec3& actual, const Vec3& expected, double tolerance) {
    if (distance(actual, expected) <= tolerance)
        return {};
    return fmt::format("got ({}, {}, {}), wanted ({}, {}, {})", actual.x, actual.y, actual.z, expected.x, expected.y,
                       expected.z);
}

std::string difference(const Quat& actual, const Quat& expected, double tolerance) {
    if (std::min(length(actual - expected), length(actual + expected)) <= tolerance)
        return {};
    return "as angles, " + difference(eulerFromQuat(actual), eulerFromQuat(expected), -1);
}

std::string absence(std::string_view text, std::string_view words) {
    return text.find(words) != std::string_view::npos ? "" : fmt::format("no \"{}\" in: {}", words, text);
}

std::string absence(const Warnings& lines, std::string_view words) {
    return absence(fmt::to_string(fmt::join(lines, "\n")), words);
}

} // namespace orrery::test
