#pragma once

#include "engine/core/result.h"

#include <map>

namespace orrery::captured {

/// What a fork could not carry over: a line for each kind, which names the first few cases.
class Omissions {
public:
    void say(std::string line) { lines_.push_back(std::move(line)); }
    void add(std::string_view kind, std::string example);
    Warnings lines() const;

private:
    Warnings lines_;
    std::map<std::size_t, std::vector<std::string>> examples_; // By line.
};

} // namespace orrery::captured
