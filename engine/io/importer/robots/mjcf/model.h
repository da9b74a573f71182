#pragma once

#include "engine/io/importer/robots/mjcf/compiler.h"
#include "engine/io/importer/robots/left_out.h"
#include "engine/io/importer/robots/robot.h"

namespace orrery::robots::mjcf {

/// Two links collide if the `type` of either has a bit of the other's `affinity`.
struct ContactMasks {
    std::uint32_t type = 0;
    std::uint32_t affinity = 0;

    auto operator<=>(const ContactMasks&) const = default;
};

/// A link, or `noIndex` for the world, and a frame in it.
struct Anchor {
    std::size_t link = noIndex;
    Pose pose;
};

/// What the readers of a file's sections share.
struct Model {
    Model(const Element& top, LeftOut& omissions);

    /// Whether a `<flag>` that is on by default still is.
    bool isEnabled(std::string_view flag) const { return flags.choice(flag, {"enable", "disable"}) == "enable"; }
    /// Likewise, for one that `constraint` switches off too.
    bool isEnforced(std::string_view flag) const { return isEnabled("constraint") && isEnabled(flag); }

    /// What an attribute names. Null if that may be among what was left out.
    template <class Item>
    const Item* lookUp(const std::map<std::string, Item>& table, const Element& user, std::string_view attribute) const {
        const auto found = table.find(user.required(attribute));
        if (found == table.end() && isWhole)
            user.refuse("has {}=\"{}\", which the model does not have", attribute, cleanName(user.text(attribute)));
        return found == table.end() ? nullptr : &found->second;
    }

    const Element& root;
    LeftOut& leftOut;
    Compiler compiler;
    Defaults defaults;
    Entry flags;

    Robot robot;
    std::vector<ContactMasks> masks; // By link.
    std::vector<std::size_t> worldGeoms; // Each is a link of its own.
    /// Each joint with its link, in the order of a keyframe's `qpos`. A free joint is `noIndex`.
    std::vector<std::pair<std::size_t, std::size_t>> freedoms;
    /// No element that makes bodies was left out.
    bool isWhole = true;

    // By name. The world and a free joint are `noIndex`, and a geom is its link.
    std::map<std::string, std::size_t> bodies{{"world", noIndex}};
    std::map<std::string, std::size_t> joints;
    std::map<std::string, std::size_t> geoms;
    std::map<std::string, Anchor> sites;
};

} // namespace orrery::robots::mjcf
