#pragma once

#include <fmt/format.h>

#include <map>
#include <string>

namespace orrery::exporting {

class UniqueNames {
public:
    /// `Crate`, then `Crate_2`.
    std::string take(const std::string& wanted) {
        std::string name = wanted;
        while (!uses_.try_emplace(name, 1).second)
            name = fmt::format("{}_{}", wanted, ++uses_[wanted]);
        return name;
    }

private:
    std::map<std::string, int> uses_;
};

} // namespace orrery::exporting
