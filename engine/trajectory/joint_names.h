#pragma once

#include "engine/authoring/posing/mechanism.h"

#include <unordered_map>

namespace orrery {

struct NamedJoint {
    const Mechanism* mechanism = nullptr;
    std::size_t axis = 0;

    const Mechanism::Axis& rules() const { return mechanism->axes[axis]; }
    const Node& node() const { return mechanism->jointOf(axis); }
    auto operator<=>(const NamedJoint&) const = default;
};

/// Finds axial joints by what a file calls them: a path, a name, or a name but for case, spaces and underscores.
class JointNames {
public:
    /// Where several have a name, it means that of `preferred`, which may be null.
    JointNames(std::span<const Mechanism> mechanisms, const Mechanism* preferred);

    bool knows(const std::string& name) const { return !candidates(name).empty(); }
    /// It fails unless the name is that of one joint.
    Result<NamedJoint> find(const std::string& name) const;
    /// The first few, for a message.
    std::string examples() const;

private:
    using Index = std::unordered_map<std::string, std::vector<NamedJoint>>;

    std::span<const NamedJoint> candidates(const std::string& name) const;

    const Mechanism* preferred_;
    Index exact_;
    Index folded_;
    std::vector<std::string> names_;
};

/// "a", "b" and 3 more.
std::string listOfNames(std::span<const std::string> names);

} // namespace orrery
