#include "engine/io/unknown_keys.h"

#include "engine/scene/attribute.h"

#include <algorithm>

namespace orrery {
namespace {

bool isAnyGroup(const std::string& name) {
    return std::ranges::any_of(attributeTable(), [prefix = name + '.'](const AttributeInfo* attribute) {
        return attribute->name.starts_with(prefix);
    });
}

} // namespace

std::string UnknownKeys::keep(const Json& rest, std::string_view place) {
    if (rest.empty())
        return {};
    constexpr std::string_view fate = "is kept, and has no effect";
    for (const auto& [key, value] : rest.items()) {
        if (value.is_object() && (key == "tracks" || isAnyGroup(key)))
            for (const auto& inner : value.items())
                warn(key + '.' + inner.key(), place, fate);
        else
            warn(key, place, fate);
    }
    return rest.dump();
}

void UnknownKeys::drop(const std::string& name, std::string_view place) {
    warn(name, place, "has no effect, and will not be saved");
}

void UnknownKeys::warn(const std::string& name, std::string_view place, std::string_view fate) {
    if (warned_.insert(name).second)
        warnings_.push_back(fmt::format("{} has the unknown key \"{}\"; it {}", place, name, fate));
}

} // namespace orrery
