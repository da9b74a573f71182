#include "engine/capture/nodes/filters.h"

#include "engine/scene/attributes/body.h"

namespace orrery::captured {
namespace {

constexpr std::size_t mostFilters = 256;

std::string groupOf(const Filter& filter) {
    return fmt::format("layers {:#x}, mask {:#x}", filter.layers, filter.mask);
}

} // namespace

Filters::Filters(const WorldInfo& world, std::span<const BodyInfo* const> bodies) {
    std::set<Filter> ofDynamic;
    for (const BodyInfo* body : bodies) {
        strangers_.try_emplace(body->filter);
        singledOut_.insert(body->ignores.begin(), body->ignores.end());
        if (body->type == BodyType::Dynamic)
            ofDynamic.insert(body->filter);
    }
    if (areTooMany())
        return;
    // Engines keep static bodies from each other by their masks, which would say nothing here.
    for (auto& [filter, strangers] : strangers_)
        for (const auto& other : strangers_)
            if (!filter.meets(other.first, world) && (ofDynamic.contains(filter) || ofDynamic.contains(other.first)))
                strangers.push_back(other.first);
}

bool Filters::areTooMany() const {
    return strangers_.size() > mostFilters;
}

void Filters::setOn(Node& node, std::span<const BodyInfo* const> versions) const {
    std::set<std::string> groups;
    std::set<std::string> ignores;
    for (const BodyInfo* body : versions) {
        for (const Filter& stranger : strangers_.at(body->filter)) {
            groups.insert(groupOf(body->filter));
            ignores.insert(groupOf(stranger));
        }
        if (body->family != 0)
            ignores.insert(*groups.insert(fmt::format("family {}", body->family)).first);
        if (singledOut_.contains(body->id))
            groups.insert(fmt::format("body {}", body->id));
        for (const Id other : body->ignores)
            ignores.insert(fmt::format("body {}", other));
    }
    node.set(attr::colliderGroups, fmt::to_string(fmt::join(groups, "\n")));
    node.set(attr::colliderIgnores, fmt::to_string(fmt::join(ignores, "\n")));
}

} // namespace orrery::captured
