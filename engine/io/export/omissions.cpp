#include "engine/io/export/omissions.h"

#include "engine/scene/hierarchy/paths.h"

#include <algorithm>

namespace orrery::exporting {
namespace {

constexpr std::size_t mostNamed = 3;

} // namespace

void Omissions::note(std::string_view cause, std::size_t occurrence) {
    note(cause, &occurrences_[occurrence],
         [&] { return formatPath(occurrences_.scene(), occurrences_.pathOf(occurrence)); });
}

void Omissions::note(std::string_view cause, const Material& material) {
    note(cause, &material, [&] { return fmt::format("material \"{}\"", material.name); });
}

void Omissions::noteOfScene(std::string_view cause) {
    note(cause, &occurrences_, [] { return "the scene's settings"; });
}

void Omissions::note(std::string_view cause, const void* culprit, const std::function<std::string()>& name) {
    auto entry = std::ranges::find(entries_, cause, &Entry::cause);
    if (entry == entries_.end())
        entry = entries_.insert(entry, {std::string(cause)});
    if (entry->culprits.insert(culprit).second && entry->names.size() < mostNamed)
        entry->names.push_back(name());
}

Warnings Omissions::warnings() const {
    Warnings lines;
    for (const auto& [cause, culprits, names] : entries_) {
        const std::size_t others = culprits.size() - names.size();
        lines.push_back(fmt::format("{}: {}{}", cause, fmt::join(names, ", "),
                                    others > 0 ? fmt::format(" and {} more", others) : ""));
    }
    return lines;
}

} // namespace orrery::exporting
