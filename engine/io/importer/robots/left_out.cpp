#include "engine/io/importer/robots/left_out.h"
#include <fmt/ranges.h>

namespace orrery::robots {
namespace {

/// Past this many, the file is no robot that anyone meant.
constexpr std::size_t mostNamed = 40;

bool isListed(std::string_view name, std::string_view list) {
    return fmt::format(" {} ", list).find(fmt::format(" {} ", name)) != std::string::npos;
}

} // namespace

void LeftOut::add(std::string what) {
    things_.insert(std::move(what));
}

void LeftOut::addUnread(const Element& top, const Subset& subset) {
    const auto known = subset.find(top.tag);
    if (known == subset.end())
        return add(fmt::format("<{}>", top.tag));
    if (known->second == "*")
        return;
    for (const auto& [name, value] : top.attributes)
        if (name != "name" && !name.starts_with("xml") && !isListed(name, known->second))
            if (auto& names = attributes_[top.tag]; names.size() < mostNamed)
                names.insert(name);
    for (const Element* child : top.children)
        addUnread(*child, subset);
}

void LeftOut::tell(ModelDraft& draft) const {
    std::vector<std::string> all(things_.begin(), things_.end());
    if (all.size() > mostNamed) {
        all.resize(mostNamed);
        all.push_back(fmt::format("{} more", things_.size() - mostNamed));
    }
    for (const auto& [tag, names] : attributes_)
        all.push_back(fmt::format("{} of <{}>", fmt::join(names, ", "), tag));
    if (!all.empty())
        draft.warn(cleanName(fmt::format("these are left out: {}", fmt::join(all, "; "))));
}

} // namespace orrery::robots
