#include "engine/io/importer/robots/mjcf/equalities.h"

namespace orrery::robots::mjcf {
namespace {

/// The first joint follows the second, unless only the first has an actuator, which a follower cannot keep.
void gear(Model& model, const Element& element, const std::set<std::string>& actuated) {
    Robot& robot = model.robot;
    const auto axialJoint = [&](std::string_view attribute) {
        const std::size_t* joint = model.lookUp(model.joints, element, attribute);
        if (joint && (*joint == noIndex || !robot.joints[*joint].isAxial()))
            element.refuse("has a {} that is neither a hinge nor a slide", attribute);
        return joint ? *joint : noIndex;
    };
    const auto terms = Entry({&element}).numbers<5>("polycoef", {0, 1});
    const std::size_t first = axialJoint("joint1");
    if (first == noIndex)
        return;
    const double base = robot.joints[first].reference + terms[0];
    if (!element.find("joint2")) {
        robot.joints[first].limits = Range{base, base};
        return;
    }
    const std::size_t second = axialJoint("joint2");
    if (second == noIndex)
        return;
    if (terms[2] != 0 || terms[3] != 0 || terms[4] != 0)
        model.leftOut.add("the terms of polycoef above the linear one");

    const double ratio = terms[1];
    const double offset = base - ratio * robot.joints[second].reference;
    const bool canFollow = !robot.joints[first].follows && !robot.isLedBy(second, first);
    const bool canLead = !robot.joints[second].follows && !robot.isLedBy(first, second) && ratio != 0;
    const bool shouldLead = actuated.contains(element.text("joint1")) && !actuated.contains(element.text("joint2"));
    if (canLead && (shouldLead || !canFollow))
        robot.joints[second].follows = {first, 1 / ratio, -offset / ratio};
    else if (canFollow)
        robot.joints[first].follows = {second, ratio, offset};
    else
        model.leftOut.add(fmt::format("the joint equality on line {}, as both its joints follow others", element.line));
}

std::optional<std::pair<Anchor, Anchor>> anchorsOf(const Model& model, const Element& element, std::span<const Pose> places) {
    if (element.find("site1")) {
        const Anchor* first = model.lookUp(model.sites, element, "site1");
        const Anchor* second = model.lookUp(model.sites, element, "site2");
        return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
    }
    const std::size_t* first = model.lookUp(model.bodies, element, "body1");
    const std::size_t* second = element.find("body2") ? model.lookUp(model.bodies, element, "body2") : &noIndex;
    if (!first || !second)
        return std::nullopt;
    const auto placeOf = [&](std::size_t link) { return link == noIndex ? Pose() : places[link]; };
    const Pose between = placeOf(*first).inverse() * placeOf(*second);
    const Pose anchor{element.vector("anchor")};
    if (element.tag == "connect")
        return std::pair(Anchor{*first, anchor}, Anchor{*second, between.inverse() * anchor});
    const auto given = Entry({&element}).numbers<7>("relpose");
    const Quat turn(given[3], given[4], given[5], given[6]);
    const Pose inFirst = length(turn) > 0 ? Pose{{given[0], given[1], given[2]}, normalize(turn)} : between * anchor;
    return std::pair(Anchor{*first, inFirst}, Anchor{*second, anchor});
}

void closeLoop(Model& model, const Element& element, std::span<const Pose> places) {
    auto anchors = anchorsOf(model, element, places);
    if (!anchors)
        return;
    auto& [a, b] = *anchors;
    if (a.link == b.link)
        element.refuse("joins a body to itself");
    if (a.link == noIndex || (b.link != noIndex && model.robot.links[a.link].type != BodyType::Dynamic))
        std::swap(a, b);
    model.robot.loops.push_back({cleanName(element.text("name"), model.robot.links[a.link].name + ' ' + element.tag),
                                 element.tag == "weld" ? JointType::Fixed : JointType::Point, a.link, b.link, a.pose, b.pose});
}

} // namespace

void readEqualities(Model& model) {
    if (!model.isEnforced("equality"))
        return;
    std::set<std::string> actuated;
    for (const Element* actuator : contentsOf(model.root, "actuator"))
        actuated.insert(actuator->text("joint"));
    const std::vector<Pose> places = model.robot.placesInFile();
    for (const Element* element : contentsOf(model.root, "equality")) {
        if (model.defaults.entryOf(*element).choice("active", {"true", "false"}) == "false")
            model.leftOut.add("equalities that are not active");
        else if (element->tag == "joint")
            gear(model, *element, actuated);
        else if (element->tag == "connect" || element->tag == "weld")
            closeLoop(model, *element, places);
        else
            model.leftOut.add(fmt::format("{} equalities", element->tag));
    }
}

} // namespace orrery::robots::mjcf
