#pragma once

#include "app/cli/common_options.h"
#include "app/cli/readers.h"

#include <CLI/CLI.hpp>

namespace orrery::cli {

template <class T>
using Reader = Result<T> (*)(const std::string&);

template <class Target, class T>
CLI::Option* addOption(CLI::App& command, const std::string& name, Target& target, Reader<T> read,
                       const std::string& form, const std::string& help) {
    const auto store = [&target, read, name](const std::string& text) {
        auto value = read(text);
        if (!value)
            throw CLI::ValidationError(name, fmt::format("\"{}\" is not {}", text, value.error().message));
        target = *std::move(value);
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(form);
}

/// `--set`, `--trajectory` and `--allow`, which the window takes too.
void addReadingFlags(CLI::App& command, CommonOptions& common);
void addCommonFlags(CLI::App& command, CommonOptions& common);
/// A FILE that must be given, and the common flags.
void addFileAndCommonFlags(CLI::App& command, CommonOptions& common);
void addUntilFlag(CLI::App& command, std::optional<double>& until);

} // namespace orrery::cli
