#include "engine/footage/format/wire.h"

#include <nlohmann/json.hpp>

#include <array>
#include <charconv>

namespace orrery::captured {

ByteSpan Wire::take(std::size_t size) {
    if (size > rest_.size())
        throw Unreadable("a message ends before its last field");
    const ByteSpan taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
}

double Wire::number() {
    auto value = raw<double>();
    if (!(std::abs(value) < 1e30) || static_cast<double>(static_cast<float>(value)) != value)
        return value;
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.begin(), digits.end(), static_cast<float>(value)).ptr;
    std::from_chars(digits.data(), end, value);
    return value;
}

Vec3 Wire::vector() {
    return {number(), number(), number()};
}

Quat Wire::turn() {
    return turnFrom(raw<Vec4f>());
}

Pose Wire::pose() {
    return {vector(), turn()};
}

std::string Wire::text(bool hasLines) {
    const ByteSpan bytes = take(raw<std::uint32_t>());
    std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    std::ranges::replace_if(
        text, [&](unsigned char letter) { return letter < ' ' && !(hasLines && (letter == '\n' || letter == '\t')); },
        ' ');
    using Json = nlohmann::json;
    return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::vector<std::string> Wire::texts() {
    constexpr std::size_t mostTexts = 256;
    const auto count = raw<std::uint32_t>();
    if (count > mostTexts)
        throw Unreadable("a list has {} texts, and the limit is {}", count, mostTexts);
    std::vector<std::string> list(count);
    std::ranges::generate(list, [this] { return text(); });
    return list;
}

std::optional<Vec4f> Wire::color() {
    const auto channels = raw<glm::u8vec4>();
    return channels == glm::u8vec4(0) ? std::nullopt : std::optional(Vec4f(channels) / 255.0F);
}

Quat turnFrom(const Vec4f& components) {
    const double size = length(Vec4(components));
    return size > 0 && size < infinity ? quatFromComponents(Vec4(components) / size) : noRotation;
}

} // namespace orrery::captured
