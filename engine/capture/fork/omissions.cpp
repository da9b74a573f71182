#include "engine/capture/fork/omissions.h"

#include <algorithm>
#include <span>

namespace orrery::captured {

void Omissions::add(std::string_view kind, std::string example) {
    const auto line = static_cast<std::size_t>(std::ranges::find(lines_, kind) - lines_.begin());
    if (line == lines_.size())
        lines_.emplace_back(kind);
    examples_[line].push_back(std::move(example));
}

Warnings Omissions::lines() const {
    constexpr std::size_t mostNamed = 3;
    Warnings lines = lines_;
    for (const auto& [line, all] : examples_) {
        lines[line] += fmt::format(": {}", fmt::join(std::span(all).first(std::min(all.size(), mostNamed)), ", "));
        if (all.size() > mostNamed)
            lines[line] += fmt::format(" and {} more", all.size() - mostNamed);
    }
    return lines;
}

} // namespace orrery::captured
