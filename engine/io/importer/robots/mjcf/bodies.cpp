#include "engine/io/importer/robots/mjcf/bodies.h"

#include "engine/io/importer/robots/limits.h"
#include "engine/io/importer/robots/mjcf/geoms.h"

namespace orrery::robots::mjcf {
namespace {

/// An element of a body, with what the `<frame>` elements around it add.
struct Member {
    const Element* element = nullptr;
    Pose frame;
    std::string childClass;
};

std::string childClassOf(const Element& element, const std::string& inherited) {
    return element.find("childclass") ? element.text("childclass") : inherited;
}

bool isJoint(const Element& element) {
    return element.tag == "joint" || element.tag == "freejoint";
}

bool hasAnyJoint(const Element& element) {
    return isJoint(element) ||
           std::ranges::any_of(element.children, [](const Element* child) { return hasAnyJoint(*child); });
}

template <class Item>
void claimName(std::map<std::string, Item>& table, const Element& element, const Item& item) {
    if (const std::string name = element.text("name"); !name.empty() && !table.emplace(name, item).second)
        element.refuse("has the same name as an earlier one");
}

class BodyReader {
public:
    BodyReader(Model& model, Resources& resources)
        : model_(model), robot_(model.robot), compiler_(model.compiler), geoms_(model, resources) {}

    void read() {
        std::vector<Member> members;
        for (const Element* world : model_.root.all("worldbody"))
            collect(*world, {world, {}, world->text("childclass")}, members);
        // A floor is sized to the bodies.
        std::ranges::stable_partition(members, [](const Member& member) { return member.element->tag == "body"; });
        for (const Member& member : members) {
            if (member.element->tag == "body")
                addBody(member, noIndex, hasAnyJoint(*member.element));
            else if (member.element->tag == "geom")
                addWorldGeom(member);
            else if (member.element->tag == "site")
                addSite(member, noIndex);
            else if (isJoint(*member.element))
                member.element->refuse("is in no body");
        }
        scaleToTotalMass();
    }

private:
    Entry entryOf(const Member& member) const { return model_.defaults.entryOf(*member.element, member.childClass); }

    void collect(const Element& holder, const Member& around, std::vector<Member>& members) {
        constexpr std::array<std::string_view, 4> makers{"attach", "composite", "flexcomp", "replicate"};
        for (const Element* child : holder.children) {
            if (child->tag == "frame")
                collect(
                    *child,
                    {child, around.frame * compiler_.poseOf(Entry({child})), childClassOf(*child, around.childClass)},
                    members);
            else if (std::ranges::count(makers, child->tag) > 0)
                model_.isWhole = false;
            else
                members.push_back({child, around.frame, around.childClass});
        }
    }

    std::size_t addLink(const Element& element, Link link) {
        if (robot_.links.size() == mostLinks)
            element.refuse("passes the limit of {} links", mostLinks);
        robot_.links.push_back(std::move(link));
        model_.masks.emplace_back();
        return robot_.links.size() - 1;
    }

    void addJoint(const Element& element, Joint joint, std::size_t link) {
        if (robot_.joints.size() == mostLinks)
            element.refuse("passes the limit of {} joints", mostLinks);
        robot_.links[link].joints.push_back(robot_.joints.size());
        robot_.joints.push_back(std::move(joint));
    }

    /// So that each has its own friction and filter.
    void addWorldGeom(const Member& member) {
        const Entry entry = entryOf(member);
        Geom geom = geoms_.read(entry, member.frame, false);
        if (geom.shapes.empty())
            return;
        const Pose pose{member.frame.apply(entry.vector("pos"))};
        for (LinkShape& shape : geom.shapes)
            shape.pose = pose.inverse() * shape.pose;
        const std::string name = cleanName(member.element->text("name"), entry.text("type", "sphere"));
        model_.worldGeoms.push_back(addLink(*member.element, {.name = name, .pose = pose, .type = BodyType::Static}));
        addGeom(*member.element, std::move(geom), model_.worldGeoms.back());
    }

    void addGeom(const Element& element, Geom geom, std::size_t index) {
        Link& link = robot_.links[index];
        claimName(model_.geoms, element, index);
        if (geom.collides()) {
            ContactMasks& masks = model_.masks[index];
            if (link.friction && masks != geom.masks)
                model_.leftOut.add("differences of contype and conaffinity within a body");
            masks = {masks.type | geom.masks.type, masks.affinity | geom.masks.affinity};
            link.friction = std::max(link.friction.value_or(0), geom.friction);
        }
        std::ranges::move(geom.shapes, std::back_inserter(link.shapes));
    }

    void addSite(const Member& member, std::size_t link) {
        const Site site{member.element->text("name"), member.frame * compiler_.poseOf(entryOf(member))};
        claimName(model_.sites, *member.element, {link, site.pose});
        if (!site.name.empty())
            (link == noIndex ? robot_.sites : robot_.links[link].sites).push_back(site);
    }

    /// In a mechanism, a body without a joint is welded to its parent, so that it stays with a base that is freed.
    void addBody(const Member& member, std::size_t parent, bool isInMechanism) {
        const Element& element = *member.element;
        const Entry entry({&element});
        const std::size_t index =
            addLink(element, {.name = cleanName(element.text("name"), fmt::format("Body {}", ++bodyCount_)),
                              .parent = parent,
                              .pose = member.frame * compiler_.poseOf(entry),
                              .gravityFactor = 1 - entry.number("gravcomp")});
        claimName(model_.bodies, element, index);
        std::vector<Member> members;
        collect(element, {&element, {}, childClassOf(element, member.childClass)}, members);

        const auto jointCount =
            std::ranges::count_if(members, [](const Member& each) { return isJoint(*each.element); });
        if (jointCount == 0 && parent != noIndex && isInMechanism)
            addJoint(element, {.name = robot_.links[index].name + " weld"}, index);
        else if (jointCount == 0)
            robot_.links[index].type = entry.flag("mocap") ? BodyType::Kinematic : BodyType::Static;

        const std::string_view fromGeoms = compiler_.settings().choice("inertiafromgeom", {"auto", "true", "false"});
        const Element* stated = element.child("inertial");
        std::vector<Matter> matter;
        for (const Member& each : members) {
            if (each.element->tag == "geom") {
                Geom geom =
                    geoms_.read(entryOf(each), each.frame, fromGeoms == "true" || (fromGeoms == "auto" && !stated));
                matter.push_back(geom.matter);
                addGeom(*each.element, std::move(geom), index);
            } else if (each.element->tag == "site") {
                addSite(each, index);
            } else if (isJoint(*each.element)) {
                readJoint(each, index, parent == noIndex && jointCount == 1);
            }
        }
        robot_.links[index].inertial = inertialOf(Matter::sum(matter), stated);
        for (const Member& each : members)
            if (each.element->tag == "body")
                addBody(each, index, isInMechanism);
    }

    void readJoint(const Member& member, std::size_t link, bool mayBeFree) {
        const Element& element = *member.element;
        const Entry entry = entryOf(member);
        const std::string_view type =
            element.tag == "freejoint" ? "free" : entry.choice("type", {"hinge", "slide", "ball", "free"});
        const std::size_t number = type == "free" ? noIndex : robot_.joints.size();
        claimName(model_.joints, element, number);
        model_.freedoms.emplace_back(number, link);

        if (type != "free") {
            Joint joint = jointOf(entry, type, member.frame);
            joint.name = cleanName(element.text("name"), fmt::format("{} {}", robot_.links[link].name, type));
            addJoint(element, std::move(joint), link);
        } else if (!mayBeFree) {
            element.refuse("is free, so it must be the only joint of a body in <worldbody>");
        } else if (entry.number("damping") + entry.number("stiffness") + entry.number("armature") > 0) {
            model_.leftOut.add("damping, stiffness and armature of free joints");
        }
    }

    Joint jointOf(const Entry& entry, std::string_view type, const Pose& frame) const {
        const bool isPassive = model_.isEnabled("passive");
        Joint joint{
            .kind = type == "hinge"   ? Joint::Kind::Hinge
                    : type == "slide" ? Joint::Kind::Slider
                                      : Joint::Kind::Ball,
            .damping = isPassive && model_.isEnabled("damper") ? std::max(entry.numbers<3>("damping")[0], 0.0) : 0,
            .friction = model_.isEnforced("frictionloss") ? entry.amount("frictionloss") : 0,
            .armature = entry.amount("armature"),
            .stiffness = isPassive && model_.isEnabled("spring") ? std::max(entry.numbers<3>("stiffness")[0], 0.0) : 0};
        const Vec3 axis = joint.isAxial() ? entry.vector("axis", unitAxis(2)) : unitAxis(2);
        if (length(axis) == 0)
            entry.own().refuse("has an axis without a direction");
        joint.frame = frame * Pose{entry.vector("pos"), turnFromZ(axis)};

        const auto measured = [&](double number) { return type == "slide" ? number : compiler_.radiansOf(number); };
        if (joint.isAxial()) {
            joint.reference = measured(entry.number("ref"));
            joint.rest = measured(entry.number("springref"));
        }
        if (const auto range = compiler_.rangeOf(entry, "range", "limited"); range && model_.isEnforced("limit"))
            joint.limits = Range{measured(range->min), measured(range->max)};
        if (const auto range = compiler_.rangeOf(entry, "actuatorfrcrange", "actuatorfrclimited"))
            joint.drive.strength = std::max(-range->min, range->max);
        return joint;
    }

    Inertial inertialOf(const Matter& matter, const Element* stated) const {
        Inertial inertial;
        if (matter.volume > 0) {
            inertial = {matter.volume, matter.centre, matter.distribution().inertia * matter.volume};
        } else if (stated) {
            const Entry entry({stated});
            const Pose pose = compiler_.poseOf(entry);
            const Mat3 tensor = stated->numbers("fullinertia", 6, 6).empty()
                                    ? diagonal(balanced(entry.vector("diaginertia")))
                                    : tensorOf(entry.numbers<6>("fullinertia"));
            inertial = {entry.amount("mass"), pose.position, turned(tensor, pose.rotation)};
        }
        inertial.mass = std::max(inertial.mass, compiler_.settings().amount("boundmass"));
        for (int axis = 0; axis < 3; ++axis)
            inertial.tensor[axis][axis] =
                std::max(inertial.tensor[axis][axis], compiler_.settings().amount("boundinertia"));
        return inertial;
    }

    Vec3 balanced(const Vec3& moments) const {
        const double sum = moments.x + moments.y + moments.z;
        return compiler_.settings().flag("balanceinertia") && 2 * largest(moments) > sum ? Vec3(sum / 3) : moments;
    }

    void scaleToTotalMass() {
        const double wanted = compiler_.settings().number("settotalmass");
        double total = 0;
        for (const Link& link : robot_.links)
            total += link.inertial.mass;
        if (wanted <= 0 || total <= 0)
            return;
        for (Link& link : robot_.links) {
            link.inertial.mass *= wanted / total;
            link.inertial.tensor *= wanted / total;
        }
    }

    Model& model_;
    Robot& robot_;
    const Compiler& compiler_;
    GeomReader geoms_;
    int bodyCount_ = 0;
};

} // namespace

void readBodies(Model& model, Resources& resources) {
    BodyReader(model, resources).read();
}

} // namespace orrery::robots::mjcf
