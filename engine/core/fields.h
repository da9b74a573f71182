#pragma once

#include <tuple>

/// Gives a struct `fields()`, a tuple of all its members for generic code to go through. It does not compile unless
/// there is a name for each member.
#define ORRERY_FIELDS(...)                                                                                             \
    auto fields() const {                                                                                              \
        const auto& [__VA_ARGS__] = *this;                                                                             \
        return std::tie(__VA_ARGS__);                                                                                  \
    }
