#include "engine/io/importer/gltf/physics/groups.h"

#include "engine/scene/attributes/body.h"

#include <algorithm>

namespace orrery::gltf {
namespace {

/// The group of those that are in just these systems.
std::string combinationOf(const CollisionFilter::Systems& systems) {
    return fmt::format("only {}", fmt::join(systems, " + "));
}

} // namespace

/// A system's own name serves unless some of its members are also in one that is wanted.
FilterGroups::Systems FilterGroups::ignoredBy(const CollisionFilter& filter) const {
    Systems ignored = filter.never;
    if (!filter.only)
        return ignored;
    const auto isWanted = [&](const Systems& systems) {
        return systems.empty() || std::ranges::find_first_of(systems, *filter.only) != systems.end();
    };
    Systems partlyWanted;
    for (const Systems& systems : memberships_)
        if (isWanted(systems))
            partlyWanted.insert(systems.begin(), systems.end());
    for (const Systems& systems : memberships_) {
        if (isWanted(systems))
            continue;
        const auto unwanted =
            std::ranges::find_if(systems, [&](const auto& name) { return !partlyWanted.contains(name); });
        ignored.insert(unwanted != systems.end() ? *unwanted : combinationOf(systems));
    }
    return ignored;
}

FilterGroups::FilterGroups(const std::set<CollisionFilter>& filters) {
    for (const CollisionFilter& filter : filters)
        memberships_.insert(filter.systems);
    for (const CollisionFilter& filter : filters) {
        const Systems& ignored = ignored_[filter] = ignoredBy(filter);
        allIgnored_.insert(ignored.begin(), ignored.end());
    }
}

void FilterGroups::apply(const CollisionFilter& filter, Node& body) const {
    for (const std::string& name : filter.systems)
        addName(body, attr::colliderGroups, name);
    if (const std::string name = combinationOf(filter.systems); allIgnored_.contains(name))
        addName(body, attr::colliderGroups, name);
    for (const std::string& name : ignored_.at(filter))
        addName(body, attr::colliderIgnores, name);
}

void addName(Node& body, const Attribute<std::string>& list, const std::string& name) {
    const std::string& names = body.get(list);
    body.set(list, names.empty() ? name : names + '\n' + name);
}

} // namespace orrery::gltf
