#pragma once

#include <fmt/format.h>
#include <tl/expected.hpp>

#include <string>
#include <vector>

namespace orrery {

/// Written for the user: it names the cause.
struct Error {
    std::string message;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;
using Warnings = std::vector<std::string>;

template <class... Args>
tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

inline tl::unexpected<Error> fail(Error error) {
    return tl::unexpected(std::move(error));
}

} // namespace orrery

/// Leaves the enclosing function with the error of a Result that has one.
#define ORRERY_TRY(expression)                                                                                         \
    do {                                                                                                               \
        if (const auto& tried = (expression); !tried)                                                                  \
            return ::orrery::fail(tried.error());                                                                      \
    } while (false)
