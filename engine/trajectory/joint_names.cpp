#include "engine/trajectory/joint_names.h"

#include "engine/scene/hierarchy/path_names.h"
#include "engine/scene/hierarchy/paths.h"
#include "engine/trajectory/headings.h"
#include "engine/trajectory/spreadsheet.h"

namespace orrery {

JointNames::JointNames(std::span<const Mechanism> mechanisms, const Mechanism* preferred) : preferred_(preferred) {
    if (mechanisms.empty())
        return;
    PathNames paths(mechanisms.front().timeline->occurrences());
    for (const Mechanism& mechanism : mechanisms) {
        for (std::size_t axis = 0; axis < mechanism.axes.size(); ++axis) {
            const NamedJoint joint{&mechanism, axis};
            exact_[paths.of(joint.rules().joint)].push_back(joint);
            exact_[joint.node().name].push_back(joint);
            folded_[foldedName(joint.node().name)].push_back(joint);
            if (!preferred || preferred == &mechanism)
                names_.push_back(joint.node().name);
        }
    }
}

Result<NamedJoint> JointNames::find(const std::string& name) const {
    const std::span<const NamedJoint> all = candidates(name);
    std::vector<NamedJoint> found;
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const NamedJoint& joint) { return joint.mechanism == preferred_; });
    if (found.empty())
        found.assign(all.begin(), all.end());
    if (found.empty())
        return fail("no hinge, wheel or slider is called {}", quotedCell(name));
    // The occurrences of a shared joint have the same keys.
    if (std::ranges::all_of(found, [&](const NamedJoint& joint) { return &joint.node() == &found.front().node(); }))
        return found.front();
    const Timeline& timeline = *found.front().mechanism->timeline;
    return fail("{} joints are called {}; name one by its path, such as {}", found.size(), quotedCell(name),
                formatPath(timeline.scene(), timeline.occurrences().pathOf(found.front().rules().joint)));
}

std::string JointNames::examples() const {
    return listOfNames(names_);
}

/// A path from another scene still ends in the joint's name.
std::span<const NamedJoint> JointNames::candidates(const std::string& name) const {
    if (const auto found = exact_.find(name); found != exact_.end())
        return found->second;
    const auto found = folded_.find(foldedName(name.starts_with('/') ? name.substr(name.rfind('/') + 1) : name));
    return found == folded_.end() ? std::span<const NamedJoint>() : found->second;
}

std::string listOfNames(std::span<const std::string> names) {
    constexpr std::size_t mostListed = 8;
    std::string list;
    for (std::size_t index = 0; index < std::min(names.size(), mostListed); ++index)
        list += (index == 0 ? "" : index + 1 == names.size() ? " and " : ", ") + quotedCell(names[index]);
    return names.size() > mostListed ? fmt::format("{} and {} more", list, names.size() - mostListed) : list;
}

} // namespace orrery
