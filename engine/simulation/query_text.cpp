#include "engine/simulation/query_text.h"

namespace orrery {
namespace {

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+.,/:";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string escaped;
    for (const char letter : text) {
        if (letter == '\'')
            escaped.append(R"('\')"); // Out of the quotes, an escaped one, and in again with the letter itself.
        escaped.push_back(letter);
    }
    return fmt::format("'{}'", escaped);
}

/// Adding zero turns -0 into 0.
std::string exactly(double number) {
    return fmt::format("{}", number + 0.0);
}

std::string exactly(const Vec3& vector) {
    return fmt::format("{},{},{}", exactly(vector.x), exactly(vector.y), exactly(vector.z));
}

std::string exactly(const Quat& rotation) {
    return fmt::format("{},{}", exactly(Vec3(rotation.x, rotation.y, rotation.z)), exactly(rotation.w));
}

} // namespace

std::string commandLineOf(const QueryCall& call, std::string_view file) {
    using Form = QueryTraits::Form;
    using Motion = QueryTraits::Motion;
    const Query& query = call.query;
    const QueryTraits& traits = traitsOf(query.kind);
    std::string line = fmt::format("orrery query {} {}", shellWord(file), traits.name);
    const auto add = [&](bool isNeeded, std::string_view flag, const std::string& value) {
        if (isNeeded)
            line += fmt::format(" --{} {}", flag, shellWord(value));
    };
    const bool hasAxes = traits.form == Form::Capsule || traits.form == Form::Box;
    add(true, "time", exactly(call.time));
    add(true, "origin", exactly(query.origin));
    add(traits.motion == Motion::Line, "end", exactly(query.end));
    add(traits.motion == Motion::Direction, "direction", exactly(query.direction));
    add(traits.motion == Motion::Direction && query.maxDistance != Query().maxDistance, "max-distance",
        exactly(query.maxDistance));
    add(traits.form == Form::Sphere || traits.form == Form::Capsule, "radius", exactly(query.radius));
    add(traits.form == Form::Capsule, "half-height", exactly(query.halfHeight));
    add(traits.form == Form::Box, "half-extents", exactly(query.halfExtents));
    add(hasAxes && query.rotation != noRotation, "rotation", exactly(query.rotation));
    add(query.layers != LayerMask(), "mask", std::to_string(query.layers.bits));
    add(!call.world.empty(), "world", call.world);
    return line;
}

} // namespace orrery
