#pragma once

#include "engine/io/json/json.h"

#include <set>

namespace orrery {

/// Warns, once for each name, of the keys in a scene file that this version does not know.
class UnknownKeys {
public:
    /// The text for `Entity::unknown`. `rest` is an object, or null if there was nothing unknown.
    std::string keep(const Json& rest, std::string_view place);
    void drop(const std::string& name, std::string_view place);

    const Warnings& warnings() const { return warnings_; }

private:
    void warn(const std::string& name, std::string_view place, std::string_view fate);

    std::set<std::string> warned_;
    Warnings warnings_;
};

} // namespace orrery
